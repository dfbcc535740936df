theory: func
doc: "Names that would clash in Go. Text such as */ \" ` \n stays text."

environment:
  entity: {type: float, Type: int, größe: bool}
  facts: {ID: {func: entity}}

types:
  Entity: [nil_, Nil, 値]
  entity_: {a_b: Entity, aB: int}

predicates:
  Labels:
    args: {m: entity}
    features: {"*/ \"`\n": m.type, Type: m.Type, größe: m.größe}

functions:
  "case":
    args: {"go": entity}
    returns: int
    body: |
      select = entity_(値, 0).aB + count(words("*/ ` \\n")) - 1
      select + (1 if ID(go) else 0)
  "chan":
    args: {"goto": entity}
    returns: int
    body: |
      struct = case(goto)
      struct + (1 if Labels(goto) else 0)
  "const":
    args: {"interface": entity}
    returns: int
    body: |
      switch = chan(interface)
      switch + (1 if ID(interface) else 0)
  "default":
    args: {"map": entity}
    returns: int
    body: |
      type = const(map)
      type + (1 if Labels(map) else 0)
  "defer":
    args: {"package": entity}
    returns: int
    body: |
      var = default(package)
      var + (1 if ID(package) else 0)
  "fallthrough":
    args: {"range": entity}
    returns: int
    body: |
      any = defer(range)
      any + (1 if Labels(range) else 0)
  "func":
    args: {"select": entity}
    returns: int
    body: |
      append = fallthrough(select)
      append + (1 if ID(select) else 0)
  "go":
    args: {"struct": entity}
    returns: int
    body: |
      bool = func(struct)
      bool + (1 if Labels(struct) else 0)
  "goto":
    args: {"switch": entity}
    returns: int
    body: |
      byte = go(switch)
      byte + (1 if ID(switch) else 0)
  "interface":
    args: {"type": entity}
    returns: int
    body: |
      cap = goto(type)
      cap + (1 if Labels(type) else 0)
  "map":
    args: {"var": entity}
    returns: int
    body: |
      clear = interface(var)
      clear + (1 if ID(var) else 0)
  "package":
    args: {"any": entity}
    returns: int
    body: |
      close = map(any)
      close + (1 if Labels(any) else 0)
  "range":
    args: {"append": entity}
    returns: int
    body: |
      comparable = package(append)
      comparable + (1 if ID(append) else 0)
  "select":
    args: {"bool": entity}
    returns: int
    body: |
      complex = range(bool)
      complex + (1 if Labels(bool) else 0)
  "struct":
    args: {"byte": entity}
    returns: int
    body: |
      copy = select(byte)
      copy + (1 if ID(byte) else 0)
  "switch":
    args: {"cap": entity}
    returns: int
    body: |
      delete = struct(cap)
      delete + (1 if Labels(cap) else 0)
  "type":
    args: {"clear": entity}
    returns: int
    body: |
      error = switch(clear)
      error + (1 if ID(clear) else 0)
  "var":
    args: {"close": entity}
    returns: int
    body: |
      float64 = type(close)
      float64 + (1 if Labels(close) else 0)
  "any":
    args: {"comparable": entity}
    returns: int
    body: |
      imag = var(comparable)
      imag + (1 if ID(comparable) else 0)
  "append":
    args: {"complex": entity}
    returns: int
    body: |
      int64 = any(complex)
      int64 + (1 if Labels(complex) else 0)
  "bool":
    args: {"copy": entity}
    returns: int
    body: |
      iota = append(copy)
      iota + (1 if ID(copy) else 0)
  "byte":
    args: {"delete": entity}
    returns: int
    body: |
      len = bool(delete)
      len + (1 if Labels(delete) else 0)
  "cap":
    args: {"error": entity}
    returns: int
    body: |
      make = byte(error)
      make + (1 if ID(error) else 0)
  "clear":
    args: {"float64": entity}
    returns: int
    body: |
      max = cap(float64)
      max + (1 if Labels(float64) else 0)
  "close":
    args: {"imag": entity}
    returns: int
    body: |
      min = clear(imag)
      min + (1 if ID(imag) else 0)
  "comparable":
    args: {"int64": entity}
    returns: int
    body: |
      new = close(int64)
      new + (1 if Labels(int64) else 0)
  "complex":
    args: {"iota": entity}
    returns: int
    body: |
      nil = comparable(iota)
      nil + (1 if ID(iota) else 0)
  "copy":
    args: {"len": entity}
    returns: int
    body: |
      panic = complex(len)
      panic + (1 if Labels(len) else 0)
  "delete":
    args: {"make": entity}
    returns: int
    body: |
      print = copy(make)
      print + (1 if ID(make) else 0)
  "error":
    args: {"max": entity}
    returns: int
    body: |
      println = delete(max)
      println + (1 if Labels(max) else 0)
  "float64":
    args: {"min": entity}
    returns: int
    body: |
      real = error(min)
      real + (1 if ID(min) else 0)
  "imag":
    args: {"new": entity}
    returns: int
    body: |
      recover = float64(new)
      recover + (1 if Labels(new) else 0)
  "int64":
    args: {"nil": entity}
    returns: int
    body: |
      rune = imag(nil)
      rune + (1 if ID(nil) else 0)
  "iota":
    args: {"panic": entity}
    returns: int
    body: |
      string = int64(panic)
      string + (1 if Labels(panic) else 0)
  "len":
    args: {"print": entity}
    returns: int
    body: |
      uint = iota(print)
      uint + (1 if ID(print) else 0)
  "make":
    args: {"println": entity}
    returns: int
    body: |
      m = len(println)
      m + (1 if Labels(println) else 0)
  "max":
    args: {"real": entity}
    returns: int
    body: |
      t = make(real)
      t + (1 if ID(real) else 0)
  "min":
    args: {"recover": entity}
    returns: int
    body: |
      state = max(recover)
      state + (1 if Labels(recover) else 0)
  "new":
    args: {"rune": entity}
    returns: int
    body: |
      saved = min(rune)
      saved + (1 if ID(rune) else 0)
  "nil":
    args: {"string": entity}
    returns: int
    body: |
      instance = new(string)
      instance + (1 if Labels(string) else 0)
  "panic":
    args: {"uint": entity}
    returns: int
    body: |
      value = nil(uint)
      value + (1 if ID(uint) else 0)
  "print":
    args: {"m": entity}
    returns: int
    body: |
      machine = panic(m)
      machine + (1 if Labels(m) else 0)
  "println":
    args: {"t": entity}
    returns: int
    body: |
      word = print(t)
      word + (1 if ID(t) else 0)
  "real":
    args: {"state": entity}
    returns: int
    body: |
      step = println(state)
      step + (1 if Labels(state) else 0)
  "recover":
    args: {"saved": entity}
    returns: int
    body: |
      hooks = real(saved)
      hooks + (1 if ID(saved) else 0)
  "rune":
    args: {"instance": entity}
    returns: int
    body: |
      init = recover(instance)
      init + (1 if Labels(instance) else 0)
  "string":
    args: {"value": entity}
    returns: int
    body: |
      main = rune(value)
      main + (1 if ID(value) else 0)
  "uint":
    args: {"machine": entity}
    returns: int
    body: |
      Theory = string(machine)
      Theory + (1 if Labels(machine) else 0)
  "m":
    args: {"word": entity}
    returns: int
    body: |
      Hooks = uint(word)
      Hooks + (1 if ID(word) else 0)
  "t":
    args: {"step": entity}
    returns: int
    body: |
      theory = m(step)
      theory + (1 if Labels(step) else 0)
  "state":
    args: {"hooks": entity}
    returns: int
    body: |
      schema = t(hooks)
      schema + (1 if ID(hooks) else 0)
  "saved":
    args: {"init": entity}
    returns: int
    body: |
      math = state(init)
      math + (1 if Labels(init) else 0)
  "instance":
    args: {"main": entity}
    returns: int
    body: |
      resume1 = saved(main)
      resume1 + (1 if ID(main) else 0)
  "value":
    args: {"Theory": entity}
    returns: int
    body: |
      a_b = instance(Theory)
      a_b + (1 if Labels(Theory) else 0)
  "machine":
    args: {"Hooks": entity}
    returns: int
    body: |
      aB = value(Hooks)
      aB + (1 if ID(Hooks) else 0)
  "word":
    args: {"theory": entity}
    returns: int
    body: |
      A_b = machine(theory)
      A_b + (1 if Labels(theory) else 0)
  "step":
    args: {"schema": entity}
    returns: int
    body: |
      _ = word(schema)
      _ + (1 if ID(schema) else 0)
  "hooks":
    args: {"math": entity}
    returns: int
    body: |
      _x = step(math)
      _x + (1 if Labels(math) else 0)
  "init":
    args: {"resume1": entity}
    returns: int
    body: |
      größe = hooks(resume1)
      größe + (1 if ID(resume1) else 0)
  "main":
    args: {"a_b": entity}
    returns: int
    body: |
      名前 = init(a_b)
      名前 + (1 if Labels(a_b) else 0)
  "Theory":
    args: {"aB": entity}
    returns: int
    body: |
      Environment = main(aB)
      Environment + (1 if ID(aB) else 0)
  "Hooks":
    args: {"A_b": entity}
    returns: int
    body: |
      case = Theory(A_b)
      case + (1 if Labels(A_b) else 0)
  "theory":
    args: {"_": entity}
    returns: int
    body: |
      chan = Hooks(_)
      chan + (1 if ID(_) else 0)
  "schema":
    args: {"_x": entity}
    returns: int
    body: |
      const = theory(_x)
      const + (1 if Labels(_x) else 0)
  "math":
    args: {"größe": entity}
    returns: int
    body: |
      default = schema(größe)
      default + (1 if ID(größe) else 0)
  "resume1":
    args: {"名前": entity}
    returns: int
    body: |
      defer = math(名前)
      defer + (1 if Labels(名前) else 0)
  "a_b":
    args: {"Environment": entity}
    returns: int
    body: |
      fallthrough = resume1(Environment)
      fallthrough + (1 if ID(Environment) else 0)
  "aB":
    args: {"case": entity}
    returns: int
    body: |
      func = a_b(case)
      func + (1 if Labels(case) else 0)
  "A_b":
    args: {"chan": entity}
    returns: int
    body: |
      go = aB(chan)
      go + (1 if ID(chan) else 0)
  "_":
    args: {"const": entity}
    returns: int
    body: |
      goto = A_b(const)
      goto + (1 if Labels(const) else 0)
  "_x":
    args: {"default": entity}
    returns: int
    body: |
      interface = _(default)
      interface + (1 if ID(default) else 0)
  "größe":
    args: {"defer": entity}
    returns: int
    body: |
      map = _x(defer)
      map + (1 if Labels(defer) else 0)
  "名前":
    args: {"fallthrough": entity}
    returns: int
    body: |
      package = größe(fallthrough)
      package + (1 if ID(fallthrough) else 0)
  "Environment":
    args: {"func": entity}
    returns: int
    body: |
      range = 名前(func)
      range + (1 if Labels(func) else 0)
