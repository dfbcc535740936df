theory: foodweb
doc: Questions about who eats whom in a diagram of a food web.

imports: [std/spatial]

environment:
  entity:                    # a text label, or a picture that has none
    score: float             # the detector's confidence
    box: optional(box)
    picture: bool            # true for a picture with no label
    caption: bool            # marked as a title, a caption or a note on an arrow
    pictured: float          # the score with which a label is matched to a picture
    linked: float            # the most arrows that are expected between it and one other
    seen: optional(float)    # only in a picture that p3 read: the probability that an arrow joins it to another
  pair:                      # (x, y) holds the evidence that x eats y: arrows from y to x
    link: float              # the score of the best linkage
    path: float              # the same, times the scores that tie labels to pictures
    arrow: optional(id)      # that linkage's arrow
    share: float             # how much of its arrow's evidence is for this pair
    best: bool               # whether no pair has more of it
    expected: float          # the expected number of arrows, over all ways to label the pictures
    undirected: bool
    seen: float              # in such a picture, the probability of a link; then only arrow is given too

switches:
  word_lists: Whether a label's words can show that it is a plant, a decomposer, the sun or dead matter.

types:
  direction: [increase, decrease, unchanged]
  event: {direction: direction, who: entity}
  flow: {source: entity, receiver: entity}
  hunt: {hunter: entity, hunted: entity}
  link: {eater: entity, food: entity}
  rivalry: {one: entity, other: entity}
  standing: {who: entity, role: "func[entity, bool]"}
  relationship: [predation, grazing, competition]

predicates:
  organism:
    doc: An organism is a living thing. In a diagram, a title or a scrap of text is not one.
    args: {x: entity}
    probability: x.seen
    features:
      bias: x.seen == None
      text_score: x.score if x.seen == None else None
      nested: nested(x)
      four_words: len(words(x.name)) >= 4
      six_words: len(words(x.name)) >= 6
      # The rest are not in the paper.
      picture: x.picture
      caption: x.caption
      title_words: has_word(x, ["web", "webs", "chain", "chains", "ecosystem", "pyramid", "www", "com", "figure"])
      pictured: x.pictured
      linked: {value: x.linked if x.seen == None else None, bins: [0, .01, .1, .3, .6, .99, 10]}
    global_features:
      overlap: {template: pairs, when: "x.box != None and other_x.box != None and overlaps(x.box, other_x.box)"}
  eats:
    doc: Whether energy flows from y to x.
    args: {x: entity, y: entity}
    probability: None if x.seen == None else pair(x, y).seen
    features:
      self_link: x == y
      no_link: x.seen == None and pair(x, y).link == 0
      link_exists: pair(x, y).link > 0
      link_score: pair(x, y).link
      link_bin: {value: "linkage(x, y, pair(x, y).link)", bins: [0, .05, .1, .2, .3, .4, .5, .6, .7, 1]}
      path_score: pair(x, y).path
      path_bin: {value: "linkage(x, y, pair(x, y).path)", bins: [0, .01, .05, .1, .3, .7, 1]}
      # The rest are not in the paper.
      no_evidence: x.seen == None and pair(x, y).expected == 0
      no_annotation: x.seen == None and pair(x, y).expected == 0 and x.score == 1
      share: pair(x, y).share
      best: pair(x, y).best
      expected: log(0.01 + pair(x, y).expected) / 4 if x.seen == None else None
      expected_bin: {value: "pair(x, y).expected if x.seen == None else None", bins: [0, .01, .03, .1, .2, .4, .7, .99, 10]}
      reverse: min(pair(y, x).expected, 1) if pair(x, y).expected > 0 else 0
      undirected: pair(x, y).undirected
      scrap: pair(x, y).expected > 0 and (nested(x) or nested(y))
      picture: x.picture or y.picture
      grazes: pair(x, y).expected > 0 and plantlike(y) and not plantlike(x)
      plant_eats: pair(x, y).expected > 0 and plantlike(x) and not lifeless(y)
      # These correct a probability from a picture, by what the reader cannot know.
      seen_bias: pair(x, y).seen > 0
      seen_odds: log(pair(x, y).seen / (1 - pair(x, y).seen)) / 4 if pair(x, y).seen > 0 else None
      seen_reverse: pair(y, x).seen if pair(x, y).seen > 0 else None
      seen_grazes: pair(x, y).seen > 0 and plantlike(y) and not plantlike(x)
      seen_plant_eats: pair(x, y).seen > 0 and plantlike(x) and not lifeless(y)
    global_features:
      cycles: {template: cycles, lengths: [2, 3, 4, 5]}
      arrow_reuse: {template: reuse, of: "pair(x, y).arrow", counts: [2, 3, 4]}

domains:
  func[entity, event]: [increase, decrease, unchanged]
  func[entity, bool]: [producer, consumer, primary_consumer, secondary_consumer, tertiary_consumer, herbivore, carnivore,
                       omnivore, predator, prey, top_predator, decomposer, energy_source]
  event: "[event(d, x) for x in entities for d in [direction.increase, direction.decrease]]"
  flow: "[flow(y, x) for x in entities for y in entities if x != y]"
  hunt: "[hunt(x, y) for x in entities for y in entities if x != y]"
  standing: |
    roles = [producer, consumer, primary_consumer, secondary_consumer, herbivore, carnivore, decomposer]
    [standing(x, role) for x in entities for role in roles]

functions:
  # What a label says, which is certain.
  within:
    args: {x: entity, y: entity}
    returns: bool
    helper: true
    body: x.box != None and y.box != None and not y.picture and shared_area(x.box, y.box) > 0.8 * box_area(x.box) and box_area(x.box) < box_area(y.box)
  nested:
    args: {x: entity}
    returns: bool
    helper: true
    body: any([within(x, y) for y in entities])
  linkage:
    doc: A score, or None for a pair with no linkage, so that no bin fires for it.
    args: {x: entity, y: entity, score: float}
    returns: optional(float)
    helper: true
    body: score if pair(x, y).link > 0 else None
  has_word:
    args: {x: entity, wanted: list(string)}
    returns: bool
    helper: true
    body: word_lists and any([word in wanted for word in words(x.name)])
  sunlight: &label
    args: {x: entity}
    returns: bool
    helper: true
    body: |
      has_word(x, ["sunlight", "sunshine", "solar"]) or word_lists and words(x.name) == ["energy"] or (
          has_word(x, ["sun"]) and all([word in ["sun", "the", "energy", "light", "from", "rays"] for word in words(x.name)]))
  remains:
    <<: *label
    body: |
      has_word(x, ["detritus", "dead", "decaying", "waste", "wastes", "feces", "faeces", "litter", "organic", "carrion"]) and (
          not has_word(x, ["beetle", "beetles", "crow", "crows"]))
  lifeless:
    <<: *label
    body: sunlight(x) or has_word(x, ["nutrients", "minerals", "inorganic"]) or word_lists and words(x.name) in [["soil"], ["water"]]
  plantlike:
    <<: *label
    body: |
      word_lists and len(words(x.name)) > 0 and words(x.name)[-1] in [
          "plant", "plants", "grass", "grasses", "algae", "phytoplankton", "seaweed", "kelp", "tree", "trees", "leaves", "seeds",
          "berries", "flowers", "shrubs", "producer", "producers", "cactus", "fruit", "fruits", "moss", "diatoms", "vegetation"]
  has_words:
    doc: Whether a label has a word from each list, as "dung beetle" does.
    args: {x: entity, these: list(string), those: list(string)}
    returns: bool
    helper: true
    body: has_word(x, these) and has_word(x, those)
  rots:
    <<: *label
    doc: Whether x is a decomposer that is no animal.
    body: |
      named = has_word(x, [
          "decomposer", "decomposers", "bacteria", "bacterium", "microbes", "fungi", "fungus", "funguses", "mold", "molds",
          "mould", "moulds", "mildew", "yeast", "yeasts", "mushroom", "mushrooms", "toadstool", "toadstools", "puffball",
          "puffballs", "truffle", "truffles", "morel", "morels", "bolete", "boletes", "chanterelle", "chanterelles", "agaric",
          "polypore", "stinkhorn", "saprophyte", "saprophytes", "saprotroph", "saprotrophs"])
      # Some bacteria make their own food, and some animals are named after a fungus.
      named and not has_word(x, ["photosynthetic", "chemosynthetic", "green", "gnat", "gnats", "coral", "feeding", "eating"])
  scavenges:
    <<: *label
    doc: Whether x is an animal that lives on remains.
    body: |
      if word_lists and words(x.name) in [["worm"], ["worms"]]:
          return True
      if has_words(x, ["dung", "carrion", "burying"], ["beetle", "beetles"]) or has_words(x, ["pill", "sow"], ["bug", "bugs"]):
          return True
      if has_words(x, ["sea"], ["cucumber", "cucumbers"]) or has_words(x, ["bat", "brittle"], ["star", "stars"]):
          return True
      has_words(x, ["earth"], ["worm", "worms"]) or has_words(x, ["wood"], ["louse", "lice"]) or has_word(x, [
          "earthworm", "earthworms", "millipede", "millipedes", "woodlouse", "woodlice", "pillbug", "pillbugs", "sowbug",
          "sowbugs", "springtail", "springtails", "maggot", "maggots", "detritivore", "detritivores"])
  recycles:
    <<: *label
    doc: An arrow from an animal to such a thing stands for the animal's remains. It makes no predator and no prey.
    body: rots(x) or scavenges(x)
  can_eat: {<<: *label, body: not plantlike(x) and not remains(x) and not lifeless(x)}
  nameless:
    <<: *label
    doc: Whether x is a picture with no label, a title or a caption, which no answer should list.
    body: |
      x.picture or x.caption or has_word(x, ["ecosystem", "foodweb", "www"]) or (
          has_words(x, ["food", "energy"], ["web", "webs", "chain", "chains", "pyramid"]))

  # References.
  the:
    doc: The organism with a label. The execution fails if the label is no organism.
    args: {name: string}
    returns: entity
    helper: true
    body: |
      x = entity(name)
      x if organism(x) else choose()
  one:
    doc: The first organism of a kind, for "the producer".
    args: {kind: "func[entity, bool]"}
    returns: entity
    helper: true
    body: |
      for x in entities:
          if kind(x):
              return x
      choose()

  # Who eats whom.
  draws_on: &relation
    doc: Whether x gets energy from y, which may be the sun.
    args: {x: entity, y: entity}
    returns: bool
    body: x != y and eats(x, y) and organism(x) and organism(y)
  feeds_on: {<<: *relation, doc: The sun is no meal., body: "not lifeless(y) and draws_on(x, y)"}
  relies_on:
    <<: *relation
    doc: Whether y is all that x lives on.
    body: draws_on(x, y) and not any([z != y and feeds_on(x, z) for z in entities])
  adjoins: {<<: *relation, doc: Whether either eats the other., body: "draws_on(x, y) or draws_on(y, x)"}
  competes:
    <<: *relation
    doc: Whether they share a food.
    body: x != y and any([feeds_on(y, z) and feeds_on(x, z) for z in entities])
  above:
    <<: *relation
    doc: Whether matter or energy can pass from y to x, along a chain of any length.
    body: |
      if x == y:
          return False
      True if draws_on(x, y) else any([above(z, y) for z in entities if draws_on(x, z)])
  near_above:
    doc: Whether some chain from y up to x has at most this many links, which is one or more.
    args: {x: entity, y: entity, steps: int}
    returns: bool
    helper: true
    body: |
      if draws_on(x, y):
          return True
      # With max, the calls are tabled, so the many ways to one organism cost no more than one.
      steps > 1 and any([near_above(z, y, max(steps - 1, 1)) for z in entities if draws_on(x, z)])
  steps_above:
    doc: The number of links in the shortest chain from y up to x, or 0 if there is none.
    args: {x: entity, y: entity}
    returns: int
    helper: true
    body: |
      if above(x, y):
          for steps in range(1, len(entities)):
              if near_above(x, y, steps):
                  return steps
      0
  # The same chains, followed from the other end. Calls that keep one organism fixed share their work.
  beneath:
    args: {y: entity, x: entity}
    returns: bool
    helper: true
    body: |
      if x == y:
          return False
      True if draws_on(x, y) else any([beneath(z, x) for z in entities if draws_on(z, y)])
  near_beneath:
    args: {y: entity, x: entity, steps: int}
    returns: bool
    helper: true
    body: |
      if draws_on(x, y):
          return True
      steps > 1 and any([near_beneath(z, x, max(steps - 1, 1)) for z in entities if draws_on(z, y)])
  steps_beneath:
    args: {y: entity, x: entity}
    returns: int
    helper: true
    body: |
      if beneath(y, x):
          for steps in range(1, len(entities)):
              if near_beneath(y, x, steps):
                  return steps
      0
  chain:
    args: {x: entity, y: entity, steps: int}
    returns: bool
    helper: true
    body: draws_on(x, y) if steps == 1 else any([chain(z, y, steps - 1) for z in entities if draws_on(x, z)])

  # Roles. The doc of each is the reply to "What is a ...?".
  has_food: {<<: &role {args: {x: entity}, returns: bool}, helper: true, body: "any([feeds_on(x, y) for y in entities])"}
  basal:
    <<: *role
    helper: true
    doc: Whether x, which something eats, is a plant, or stands where one would.
    body: plantlike(x) or remains(x) or not scavenges(x) and not has_food(x)
  producer:
    <<: *role
    doc: A producer is a living thing that makes its own food, usually with energy from sunlight.
    body: |
      if lifeless(x) or remains(x) or recycles(x) or not organism(x):
          return False
      plantlike(x) or not has_food(x) and any([draws_on(y, x) or draws_on(x, y) for y in entities])
  decomposer:
    <<: *role
    doc: A decomposer is a living thing that breaks down dead matter and waste.
    body: |
      if recycles(x):
          return organism(x)
      can_eat(x) and any([remains(y) and draws_on(x, y) for y in entities]) and (
          not any([not remains(y) and feeds_on(x, y) for y in entities]))
  consumer:
    <<: *role
    doc: A consumer is a living thing that gets its food from other living things, or from their remains.
    body: organism(x) if recycles(x) else can_eat(x) and has_food(x)
  animal:
    <<: *role
    helper: true
    doc: An animal is a living thing that eats its food, and is not a plant, a fungus or a bacterium.
    body: can_eat(x) and not rots(x) and organism(x) and not producer(x)
  primary_consumer:
    <<: *role
    doc: A primary consumer is a living thing that eats producers.
    body: level(x, 1)
  secondary_consumer:
    <<: *role
    doc: A secondary consumer is a living thing that eats primary consumers.
    body: level(x, 2)
  tertiary_consumer:
    <<: *role
    doc: A tertiary consumer is a living thing that eats secondary consumers.
    body: level(x, 3)
  quaternary_consumer:
    <<: *role
    doc: A quaternary consumer is a living thing that eats tertiary consumers.
    body: level(x, 4)
  level:
    doc: Whether some chain has x this many steps above its bottom.
    args: {x: entity, steps: int}
    returns: bool
    helper: true
    body: |
      if steps == 0:
          return basal(x)
      has_level(x, steps) and any([level(y, steps - 1) for y in entities if feeds_on(x, y)])
  has_level:
    doc: Whether a thing with this label can be so many steps up. One that lives on remains is only ever one step up.
    args: {x: entity, steps: int}
    returns: bool
    helper: true
    body: can_eat(x) and not rots(x) and (steps == 1 or not scavenges(x))
  predator:
    <<: *role
    doc: A predator is an animal that hunts and eats other animals.
    body: can_eat(x) and not recycles(x) and any([not basal(y) for y in entities if feeds_on(x, y)])
  herbivore:
    <<: *role
    doc: A herbivore is an animal that eats only plants or other producers.
    body: primary_consumer(x) and not predator(x)
  carnivore:
    <<: *role
    doc: A carnivore is an animal that eats only other animals.
    body: predator(x) and not primary_consumer(x)
  omnivore:
    <<: *role
    doc: An omnivore is an animal that eats both producers and other animals.
    body: primary_consumer(x) and predator(x)
  eaten:
    <<: *role
    doc: A living thing is eaten if an animal feeds on it while it is alive.
    body: any([kills(y, x) for y in entities])
  kills:
    <<: *relation
    helper: true
    doc: Whether x feeds on y, and not just on what is left of an animal.
    body: can_eat(x) and not rots(x) and feeds_on(x, y) and (not scavenges(x) or basal(y))
  prey:
    <<: *role
    doc: Prey is an animal that another animal hunts and eats.
    body: eaten(x) and not basal(x)
  top_predator:
    <<: *role
    doc: A top predator is an animal that hunts others, and that no animal hunts.
    body: not eaten(x) and predator(x)
  energy_source:
    <<: *role
    doc: An energy source is where a food web's energy comes from, which is the sun or a producer.
    body: sunlight(x) and organism(x) or producer(x)
  sun:
    <<: *role
    doc: The sun is the star whose light gives producers the energy to make food.
    body: sunlight(x) and organism(x)
  predators:
    args: {x: entity}
    returns: int
    helper: true
    body: count([y for y in entities if feeds_on(y, x)])
  foods:
    args: {x: entity}
    returns: int
    helper: true
    body: count([y for y in entities if feeds_on(x, y)])
  role_toward:
    args: {x: entity, y: entity}
    returns: "set[func[entity, bool]]"
    body: |
      if draws_on(x, y):
          return [consumer] if basal(y) else [predator]
      if draws_on(y, x):
          return [producer, energy_source] if basal(x) else [prey]
      []
  between:
    args: {x: entity, y: entity}
    returns: set(relationship)
    body: |
      if adjoins(x, y):
          return [grazing] if basal(x) or basal(y) else [predation]
      [competition] if competes(x, y) else []
  flows:
    args: {f: flow}
    returns: bool
    body: draws_on(f.receiver, f.source)
  hunts:
    args: {h: hunt}
    returns: bool
    body: feeds_on(h.hunter, h.hunted) and not basal(h.hunted)
  rivals:
    doc: The pairs that compete, each in both orders, since an option may give either.
    returns: set(rivalry)
    helper: true
    body: "[rivalry(x, y) for x in entities for y in entities if competes(x, y)]"
  holds:
    args: {s: standing}
    returns: bool
    body: s.role(s.who)

  # Chains, each from its bottom up. A large web has too many, and a limit then refuses the question.
  chains: &chains
    doc: A food chain is a line of living things, each eaten by the next, that starts with a producer.
    returns: "set[list[entity]]"
    helper: true
    body: |
      bottoms = [x for x in entities if not lifeless(x) and organism(x) and (not can_eat(x) or not has_food(x))]
      [line for x in bottoms for line in continued([x]) if len(line) > 1]
  continued:
    doc: Each way to carry a chain on until nothing new eats its top.
    args: {start: list(entity)}
    returns: "list[list[entity]]"
    helper: true
    body: |
      top = start[-1]
      eaters = [x for x in entities if feeds_on(x, top) and can_eat(x) and x not in start]
      [start] if len(eaters) == 0 else [line for x in eaters for line in continued(start + [x])]
  longest_chains: {<<: *chains, doc: The chains with the most organisms., body: "with_most(chains, lambda line: len(line))"}
  shortest_chains: {<<: *chains, doc: The chains with the fewest organisms., body: "with_least(chains, lambda line: len(line))"}
  chain_length:
    doc: The number of organisms in the longest chain.
    returns: int
    helper: true
    body: "len(argmax(chains, lambda line: len(line)))"
  chains_with: {<<: *chains, doc: The whole chains that have x., args: {x: entity}, body: "[line for line in chains if x in line]"}
  chains_between:
    <<: *chains
    doc: The chains that start at one of the two and end at the other.
    args: {x: entity, y: entity}
    body: "[] if x == y else paths_to([x], y) + paths_to([y], x)"
  paths_to:
    args: {start: list(entity), end: entity}
    returns: "list[list[entity]]"
    helper: true
    body: |
      top = start[-1]
      if top == end:
          return [start]
      eaters = [x for x in entities if draws_on(x, top) and x not in start]
      [line for x in eaters for line in paths_to(start + [x], end)]
  trophic_level:
    doc: A trophic level is a step in a food chain. Producers are on the first, and what eats them is on the second.
    args: {x: entity}
    returns: set(int)
    helper: true
    body: |
      if producer(x):
          return [1]
      [steps + 1 for steps in heights([x]) if steps > 0]
  higher:
    doc: Whether x lives on y, or else reaches a higher trophic level than y does.
    args: {x: entity, y: entity}
    returns: bool
    helper: true
    body: |
      if above(x, y) or above(y, x):
          return above(x, y)
      levels_of_y = trophic_level(y)
      len(levels_of_y) > 0 and any([n > levels_of_y[-1] for n in trophic_level(x)])
  heights:
    doc: How many steps above a bottom the last of a downward path can be, by chains that avoid the rest of the path.
    args: {path: list(entity)}
    returns: set(int)
    helper: true
    body: |
      x = path[-1]
      if basal(x):
          return [0]
      lower = [y for y in entities if feeds_on(x, y) and y not in path]
      [steps + 1 for y in lower for steps in heights(path + [y]) if has_level(x, steps + 1)]
  levels:
    doc: The number of trophic levels in the web.
    returns: int
    helper: true
    body: len(set([n for x in entities for n in trophic_level(x)]))

  # Population change.
  increase: &change
    args: {x: entity}
    returns: event
    body: event(direction.increase, x)
  decrease: {<<: *change, body: "event(direction.decrease, x)"}
  unchanged: {<<: *change, body: "event(direction.unchanged, x)"}
  opposite:
    args: {d: direction}
    returns: direction
    helper: true
    body: d if d == unchanged else direction.increase if d == decrease else direction.decrease
  directly: &causation
    doc: Whether the first event brings about the second in one step. An eater follows its food, and food goes against its eater.
    args: {first: event, second: event}
    returns: bool
    body: |
      if second.direction == first.direction:
          return draws_on(second.who, first.who)
      second.direction == opposite(first.direction) and feeds_on(first.who, second.who)
  cause:
    <<: *causation
    doc: The same along chains. The shortest chain decides.
    body: first.who != second.who and effect(first, second.who) == second.direction
  effect:
    args: {change: event, y: entity}
    returns: direction
    helper: true
    body: |
      x = change.who
      same = change.direction
      if draws_on(y, x):
          return same
      if feeds_on(x, y):
          return opposite(same)
      if chain(y, x, 2) or chain(x, y, 2):
          return same
      if competes(x, y):
          return opposite(same)
      if sooner_above(y, x):
          return same
      steps = steps_beneath(y, x)
      direction.unchanged if steps == 0 else same if steps % 2 == 0 else opposite(same)
  sooner_above:
    doc: Whether x is above y, by a chain that is no longer than any the other way.
    args: {x: entity, y: entity}
    returns: bool
    helper: true
    body: |
      if not above(x, y):
          return False
      steps = steps_beneath(x, y)
      steps == 0 or near_above(x, y, steps)
  victim:
    doc: Whether x loses food by an event.
    args: {change: event, x: entity}
    returns: bool
    body: draws_on(x, change.who)
  affects:
    doc: Whether an event changes x at all.
    args: {change: event, x: entity}
    returns: bool
    helper: true
    body: x != change.who and effect(change, x) != direction.unchanged
  links:
    returns: set(link)
    helper: true
    body: "[link(x, y) for x in entities for y in entities if draws_on(x, y)]"
  touches:
    doc: Whether x is one arrow from what an event changes.
    args: {change: event, x: entity}
    returns: bool
    helper: true
    body: adjoins(x, change.who)
  starves:
    doc: Whether x loses all its food by an event.
    args: {change: event, x: entity}
    returns: bool
    helper: true
    body: change.direction == direction.decrease and relies_on(x, change.who)
  loses_food:
    doc: Whether x has less to eat after an event.
    args: {change: event, x: entity}
    returns: bool
    helper: true
    body: change.direction == direction.decrease and victim(change, x)
  subject:
    args: {change: event}
    returns: entity
    helper: true
    body: change.who

  # Reasons. Each gives the links that show why the function in its name is true, from the bottom up.
  why_draws_on: &why_related
    args: {x: entity, y: entity}
    returns: list(link)
    helper: true
    body: "[link(x, y)] if draws_on(x, y) else []"
  why_feeds_on: {<<: *why_related, body: "[link(x, y)] if feeds_on(x, y) else []"}
  why_relies_on: {<<: *why_related, body: "[link(x, y)] if relies_on(x, y) else []"}
  why_adjoins: {<<: *why_related, body: "why_draws_on(x, y) + why_draws_on(y, x)"}
  why_competes:
    <<: *why_related
    body: "[link(eater, z) for z in entities if x != y and feeds_on(y, z) and feeds_on(x, z) for eater in [x, y]]"
  why_above:
    <<: *why_related
    body: |
      steps = steps_above(x, y)
      if steps <= 1:
          return why_draws_on(x, y)
      for z in entities:
          if draws_on(x, z) and steps_above(z, y) == steps - 1:
              return why_above(z, y) + [link(x, z)]
      []
  why_level:
    args: {x: entity, steps: int}
    returns: list(link)
    helper: true
    body: |
      if steps > 0 and has_level(x, steps):
          for y in entities:
              if feeds_on(x, y) and level(y, steps - 1):
                  return why_level(y, steps - 1) + [link(x, y)]
      []
  why_consumer: &why_role
    args: {x: entity}
    returns: list(link)
    helper: true
    body: "[link(x, y) for y in entities if feeds_on(x, y)]"
  why_producer: {<<: *why_role, body: "[link(y, x) for y in entities if feeds_on(y, x)]"}
  why_decomposer: {<<: *why_role, body: why_consumer(x)}
  why_primary_consumer: {<<: *why_role, body: "why_level(x, 1)"}
  why_secondary_consumer: {<<: *why_role, body: "why_level(x, 2)"}
  why_tertiary_consumer: {<<: *why_role, body: "why_level(x, 3)"}
  why_quaternary_consumer: {<<: *why_role, body: "why_level(x, 4)"}
  why_herbivore: {<<: *why_role, body: "[meal for meal in why_consumer(x) if basal(meal.food)]"}
  why_predator: {<<: *why_role, body: "[meal for meal in why_consumer(x) if not basal(meal.food)]"}
  why_carnivore: {<<: *why_role, body: why_predator(x)}
  why_top_predator: {<<: *why_role, body: why_predator(x)}
  why_omnivore: {<<: *why_role, body: why_herbivore(x) + why_predator(x)}
  why_eaten: {<<: *why_role, body: "[link(y, x) for y in entities if kills(y, x)]"}
  why_prey: {<<: *why_role, body: why_eaten(x)}
  why_directly: &why_caused
    args: {first: event, second: event}
    returns: list(link)
    helper: true
    body: |
      why_draws_on(second.who, first.who) if second.direction == first.direction else why_feeds_on(first.who, second.who)
  why_cause:
    <<: *why_caused
    doc: It tries the ways in the order that effect does.
    body: |
      x = first.who
      y = second.who
      if draws_on(y, x):
          return [link(y, x)]
      if feeds_on(x, y):
          return [link(x, y)]
      if chain(y, x, 2):
          return why_above(y, x)
      if chain(x, y, 2):
          return why_above(x, y)
      if competes(x, y):
          return why_competes(x, y)
      if sooner_above(y, x):
          return why_above(y, x)
      why_above(x, y)
  why_victim:
    args: {change: event, x: entity}
    returns: list(link)
    helper: true
    body: why_draws_on(x, change.who)

denotation_features:
  size: {template: size, up_to: 4}
  count: {template: count, up_to: 4}
  direction: {template: elements}
  role:
    template: pairing
    min_count: 5
    functions: [producer, consumer, primary_consumer, secondary_consumer, tertiary_consumer, herbivore, carnivore, omnivore,
                predator, prey, top_predator, decomposer]

answers:
  direction:
    increase: [increased, increasing, more, grow, rise, go up, thrive, multiply, flourish, overpopulate, boom, larger population, benefit]
    decrease: [decreased, decreasing, fewer, less, die, died, die out, decline, drop, fall, go down, starve, extinct, disappear, suffer,
               reduce, reduced, reduction, shrink, hungry, no food, no more, be no, lose, smaller amount, perish, wiped out, removal, removed]
    unchanged: [same, no change, not change, no effect, unaffected, not affected, not be affected, nothing, neither increase nor decrease]
  relationship:
    predation: [predator prey, prey predator, predator and prey, prey and predator, predatory]
    grazing: [producer consumer, consumer producer, producer and consumer, consumer and producer]
    competition: [compete, competitor, competitive]
  functions:
    producer: [primary producer, autotroph, first trophic level]
    consumer: [heterotroph]
    primary_consumer: [second trophic level, first level consumer, first order consumer, 1st consumer]
    secondary_consumer: [third trophic level, second level consumer, second order consumer, 2nd consumer]
    tertiary_consumer: [fourth trophic level, third level consumer, third order consumer, 3rd consumer]
    quaternary_consumer: [fifth trophic level, fourth level consumer, fourth order consumer, 4th consumer]
    herbivore: [herbivorous, plant eater]
    carnivore: [carnivorous, meat eater]
    omnivore: [omnivorous]
    predator: [hunter]
    prey: []
    top_predator: [apex predator, top consumer, top carnivore]
    decomposer: [detritivore]
    energy_source: [source of energy, source of food, food source]

language:
  proper_names: false
  setting: [web, food web, food chain, chain, ecosystem, community, habitat, environment, food pyramid, group, network, system]
  filler: [directly, for food, for prey, for energy, as food, as a food source, as a source of food, as a source of energy, as prey,
           for its food, for their food, for its energy, for their energy, to survive, natural, direct,
           to get energy, in order to survive, for the same food, eventually, straight, real,
           "in (the | this | a) (pond | lake | river | stream | marsh | swamp | wetland | sea | ocean | reef | bay | estuary | lagoon)",
           "in (the | this | a) (forest | wood | woods | woodland | jungle | rainforest | park | valley | hedgerow)",
           "(in | on | from) (the | this | a) (meadow | field | farm | garden | grassland | prairie | savanna | savannah | steppe | desert | tundra)",
           "(in | on) (the | this) (arctic | mountain | shore | island | plains)", "(through | along | by) (a | any | some) (food |) chain"]
  words:
    organism: {noun: [organism, species, living thing, creature, life form, population, living organism], everything: true}
    producer:
      because: why_producer
      noun: [producer, plant, primary producer, autotroph]
      adjective: [autotrophic, photosynthetic, "(at | on) the (bottom | base | start | beginning)", lowest, "(bottom | base)",
                  "(at | on | in) the (first | 1st | lowest | bottom) (trophic |) level"]
      verb: ["(make | produce | create) its own (food | energy)", photosynthesize, photosynthesise, "(do | use | perform | carry out) photosynthesis",
             "(start | begin) the (food |) (chain | web)", "use (sunlight | light | the sun | energy from the sun) to (make | produce) (its own |) food",
             "(form | make up) the (base | bottom)"]
    consumer: {noun: [consumer, heterotroph], adjective: heterotrophic, because: why_consumer}
    animal: {noun: [animal, critter, beast]}
    primary_consumer:
      because: why_primary_consumer
      noun: ["(primary | first | 1st) (| level | order) consumer"]
      adjective: ["(at | on | in) the (second | 2nd) (trophic |) level"]
    secondary_consumer:
      because: why_secondary_consumer
      noun: ["(secondary | second | 2nd) (| level | order) consumer"]
      adjective: ["(at | on | in) the (third | 3rd) (trophic |) level"]
    tertiary_consumer:
      because: why_tertiary_consumer
      noun: ["(tertiary | third | 3rd) (| level | order) consumer"]
      adjective: ["(at | on | in) the (fourth | 4th) (trophic |) level"]
    quaternary_consumer:
      because: why_quaternary_consumer
      noun: ["(quaternary | fourth | 4th) (| level | order) consumer"]
      adjective: ["(at | on | in) the (fifth | 5th) (trophic |) level"]
    herbivore: {noun: [herbivore, plant eater, vegetarian], adjective: [herbivorous, plant eating, vegetarian], because: why_herbivore}
    carnivore: {noun: [carnivore, meat eater], adjective: [carnivorous, meat eating], because: why_carnivore}
    omnivore: {noun: omnivore, adjective: omnivorous, because: why_omnivore}
    predator: {noun: [predator, hunter], adjective: predatory, because: why_predator}
    prey: {noun: [prey animal, prey], because: why_prey}
    top_predator:
      because: why_top_predator
      noun: ["(top | apex) (predator | carnivore | consumer)", "(top | highest) level (predator | consumer)"]
      adjective: ["(at | on) the (| very) top", atop, highest, at the end, "(at | on | in) the (highest | top) (trophic |) level"]
    decomposer:
      because: why_decomposer
      noun: [decomposer, detritivore]
      verb: ["(break down | decompose | recycle) dead (matter | things | organisms | material)"]
    energy_source: {noun: ["(main | primary | original | ultimate) (source of energy | energy source)"]}
    feeds_on:
      because: why_feeds_on
      verb: [eat, "feed (on | upon | off)", consume, devour, swallow, ingest, take, nibble, browse, graze, munch, gobble,
             "(live | graze | dine | munch | snack | feast | browse | nibble | gorge | subsist | survive | forage) on", live off,
             "(gobble | eat | snap) up", "(get | obtain) its food from", compete for, make a meal of, "have for (dinner | lunch | food)"]
      reverse_verb: [feed, provide food for, supply food to]
      subject_noun: [eater, consumer]
      object_noun: [food, food source, source of food, diet, meal, food item, menu]
      reverse_preposition: ["(in | part of) the diet of"]
    kills:
      because: why_feeds_on
      verb: [hunt, "prey (on | upon)", predate, catch, kill, go after, chase, target, attack, stalk]
      reverse_verb: [fear, "(fall | be) prey to", "(have to |) (watch | look) out for", run from, hide from]
      subject_noun: [predator, enemy, hunter, threat]
      object_noun: prey
      reverse_preposition: [afraid of, in danger from]
    draws_on:
      because: why_draws_on
      # Answers use the first. Whoever asked may have meant a whole chain, so it says that this is one arrow.
      verb:
        - get its energy directly from
        - (get | obtain | receive | take | gain | derive | draw) its (energy | nutrients) from
        - (depend | rely) (on | upon)
      reverse_verb: ["(provide | supply) energy (to | for)", "(give | pass | transfer | pass on) its energy to", pass energy on to]
      preposition: dependent on
      object_noun: [energy source, source of energy]
    relies_on: {verb: ["(depend | rely) (entirely | completely | wholly) on"], because: why_relies_on}
    adjoins: {preposition: [directly linked to, "(linked | connected) (to | with)"], symmetric: true, because: why_adjoins}
    competes:
      because: why_competes
      verb: ["compete (with | against)"]
      preposition: in competition with
      subject_noun: [competitor, rival]
      symmetric: true
    above:
      because: why_above
      verb: depend directly or indirectly on
      reverse_verb: [reach, end up in, "(flow | move | pass | travel | make its way) (to | into)", get to, become part of]
    higher:
      preposition: [higher in the food chain than, "higher (up |) than", above]
      reverse_preposition: [lower in the food chain than, "lower (down |) than", below]
    between: {noun: [relationship, relation, interaction]}
    increase:
      change: [increase, grow, rise, go up, double, multiply, thrive, boom, flourish, explode, recover, benefit]
      noun: [increase, rise, growth, boom, addition]
      adjective: ["more (common | numerous | plentiful | abundant)"]
      verb: [add, increase, introduce more]
      determiner: [more, too many, many more, a lot more]
    decrease:
      change: [decrease, die, "die (out | off)", disappear, vanish, decline, drop, fall, go down, shrink, dwindle, perish, crash, collapse,
               go away, move away, "dry (up | out)", stop growing, fail]
      noun: [decrease, decline, drop, fall, loss, reduction, removal, extinction, disappearance, death, shortage, lack, absence]
      adjective: [extinct, gone, dead, scarce, rare, lost, missing, "less (common | numerous)"]
      verb: [remove, kill, kill off, wipe out, eliminate, destroy, "take (away | out)", reduce, decrease, get rid of, cut down, poison, lose,
             overfish, fish out, overhunt, hunt to extinction, exterminate, eradicate]
      determiner: [fewer, less, no, no more, without, far fewer]
    unchanged: {change: ["(stay | remain) the same", stay unchanged], adjective: [unchanged, unaffected]}
    cause: {stands_for: cause, because: why_cause}
    directly: {stands_for: direct_cause, because: why_directly}
    victim: {outcome: be most affected}
    touches: {outcome: be directly affected}
    starves: {outcome: [starve, "have (nothing | no food) (left |) (to eat |)", "lose its only (food | food source | source of food | prey)", run out of food,
                        "be left (with no | without) food"]}
    loses_food: {verb: [harm, hurt], outcome: [go hungry, suffer, "lose (a |) (food | food source | source of food)", have less (food | to eat)], because: why_victim}
    affects: {verb: [affect, impact]}
    links: {noun: [link, arrow, "feeding (link | relationship)", connection]}
    link: {verb: [eat, hunt, prey on]}
    hunt: {verb: [eat, hunt, prey on]}
    flow: {verb: feed}
    chains: {noun: [food chain, "(whole | complete | full | correct | valid) food chain", chain]}
    longest_chains: {noun: ["longest (food |) chain"]}
    shortest_chains: {noun: ["shortest (food |) chain"]}
    chain_length: {noun: ["length of the longest (food |) chain"]}
    levels: {noun: ["number of (trophic |) levels"]}
    chains_between: {noun: [food chain, chain, path, route]}
    trophic_level: {noun: [trophic level, level, feeding level]}
    eats: {}
    eaten: {}
    sun: {}
    role_toward: {}
    flows: {}
    hunts: {}
    holds: {}
  unlisted: nameless
  lexicon: [idioms.txt, guesses.txt]
  fold_plurals: true
  categories: {N: set(entity), NP: entity, E: event, S: T}
  roots: [S, N]
  stop_words: [food, web, chain, diagram, organism, animal, ecosystem, energy, population, species, example, picture, unlabelled,
               community, level, source, simple, above, below, shown, following, there, eat, feed, most, other, top, one, life, system]
  mentions:
    - {category: NP, form: the, when: not x.picture}

drawing: {box: box, layout: levels, reversed: [eats]}

training:
  composition: false
  certain: 0.02
  form_margin: 4
  beam: 24
  merge: 600
  parse_beam: 60
  epochs: 4
  without: [global]
  presets:
    paper:
      composition: false
      epochs: 3 # the paper gives no number
      without: [word_lists, entity.picture,
                organism.picture, organism.caption, organism.title_words, organism.pictured, organism.linked,
                eats.no_evidence, eats.no_annotation, eats.share, eats.best, eats.expected, eats.expected_bin,
                eats.reverse, eats.undirected, eats.scrap, eats.picture, eats.grazes, eats.plant_eats]

model: foodweb.model

examples:
  - environment: &meadow meadow.json
    question: What happens to the snakes if the mice die out?
    form: "lambda f: cause(decrease(the('mouse')), f(the('snake')))"
    expect: [decrease]
  - {environment: *meadow, question: "Which organisms are herbivores?", expect: [grasshopper, mouse, rabbit]}
  - {environment: *meadow, question: "How many animals eat the rabbit?", expect: 2}
  - {environment: *meadow, question: "What does the hawk eat?", expect: [mouse, rabbit, snake]}
  - {environment: *meadow, question: "The FROGS are ____", options: [producers, herbivores, carnivores], expect: carnivores}
  - {environment: *meadow, question: "What would cause the clover to increase?", options: [more rabbits, fewer rabbits], expect: fewer rabbits}
  - {environment: *meadow, question: "Who eats the grashoper?", options: [fox, hawk, none of the above], expect: none of the above}
  - {environment: *meadow, form: producer, expect: [grass, clover]}
  - {environment: *meadow, form: top_predator, expect: [fox, hawk]}
  - {environment: *meadow, form: secondary_consumer, expect: [frog, snake, fox, hawk]}
  - {environment: *meadow, form: tertiary_consumer, expect: [snake, hawk]}
  - {environment: *meadow, form: "lambda f: f(the('rabbit'))", expect: [consumer, primary_consumer, herbivore, prey]}
  - {environment: *meadow, form: "between(the('fox'), the('hawk'))", expect: [competition]}
  - {environment: *meadow, form: "lambda f: cause(decrease(the('grass')), f(the('frog')))", expect: [decrease]}
  - {environment: *meadow, form: "lambda f: cause(decrease(the('fox')), f(the('clover')))", expect: [decrease]}
  - {environment: *meadow, form: "the('A meadow food web')", expect: null}
  - {environment: *meadow, form: nameless, expect: [A meadow food web]}
  - {environment: *meadow, form: animal, expect: [grasshopper, mouse, rabbit, frog, snake, fox, hawk]}
  - {environment: *meadow, form: "lambda x: above(x, the('grasshopper'))", expect: [frog, snake, hawk]}
  - {environment: *meadow, form: "above(the('hawk'), the('grass'))", expect: true}
  - {environment: *meadow, form: longest_chains, expect: [[grass, grasshopper, frog, snake, hawk]]}
  - {environment: *meadow, form: "count(shortest_chains)", expect: 5}
  - {environment: *meadow, form: chain_length, expect: 5}
  - {environment: *meadow, form: "chains_with(the('frog'))", expect: [[grass, grasshopper, frog, snake, hawk]]}
  - {environment: *meadow, form: "chains_between(the('hawk'), the('mouse'))", expect: [[mouse, hawk], [mouse, snake, hawk]]}
  - {environment: *meadow, form: "trophic_level(the('snake'))", expect: [3, 4]}
  - {environment: *meadow, form: "rivalry(the('fox'), the('hawk')) in rivals", expect: true}
  - {environment: *meadow, form: levels, expect: 5}
  - {environment: *meadow, form: "why_feeds_on(the('fox'), the('rabbit'))", expect: [{eater: fox, food: rabbit}]}
  - environment: *meadow
    form: "why_relies_on(the('frog'), the('grasshopper'))"
    expect: [{eater: frog, food: grasshopper}]
  - {environment: *meadow, form: "why_adjoins(the('rabbit'), the('fox'))", expect: [{eater: fox, food: rabbit}]}
  - environment: *meadow
    form: "why_competes(the('hawk'), the('fox'))"
    expect: [{eater: hawk, food: rabbit}, {eater: fox, food: rabbit}]
  - environment: *meadow
    form: "why_above(the('snake'), the('grasshopper'))"
    expect: [{eater: frog, food: grasshopper}, {eater: snake, food: frog}]
  - {environment: *meadow, form: "why_producer(the('clover'))", expect: [{eater: rabbit, food: clover}]}
  - {environment: *meadow, form: "why_consumer(the('frog'))", expect: [{eater: frog, food: grasshopper}]}
  - {environment: *meadow, form: "why_decomposer(the('grass'))", expect: []}
  - {environment: *meadow, form: "why_primary_consumer(the('grasshopper'))", expect: [{eater: grasshopper, food: grass}]}
  - environment: *meadow
    form: "why_secondary_consumer(the('frog'))"
    expect: [{eater: grasshopper, food: grass}, {eater: frog, food: grasshopper}]
  - environment: *meadow
    form: "why_tertiary_consumer(the('snake'))"
    expect: [{eater: grasshopper, food: grass}, {eater: frog, food: grasshopper}, {eater: snake, food: frog}]
  - {environment: *meadow, form: "count(why_quaternary_consumer(the('hawk')))", expect: 4}
  - {environment: *meadow, form: "why_herbivore(the('grasshopper'))", expect: [{eater: grasshopper, food: grass}]}
  - {environment: *meadow, form: "why_carnivore(the('frog'))", expect: [{eater: frog, food: grasshopper}]}
  - {environment: *meadow, form: "why_omnivore(the('grass'))", expect: []}
  - {environment: *meadow, form: "why_top_predator(the('fox'))", expect: [{eater: fox, food: rabbit}]}
  - {environment: *meadow, form: "why_prey(the('frog'))", expect: [{eater: snake, food: frog}]}
  - environment: *meadow
    form: "why_directly(decrease(the('snake')), increase(the('frog')))"
    expect: [{eater: snake, food: frog}]
  - environment: *meadow
    form: "why_cause(decrease(the('grass')), decrease(the('frog')))"
    expect: [{eater: grasshopper, food: grass}, {eater: frog, food: grasshopper}]
  - {environment: *meadow, form: "why_victim(decrease(the('frog')), the('snake'))", expect: [{eater: snake, food: frog}]}
