// Decides what a drawing shows of a view: which entities, what is written on each, and which facts are arrows.

/** @typedef {{ id: string, name: string, box?: number[], panel?: string }} Entity */
/** @typedef {{ predicate: string, word?: string, args: string[], value: string }} Fact */
/** @typedef {Fact & { probability: number, certain?: boolean, forced?: boolean }} ViewedFact */
/** @typedef {{ entities: Entity[], facts: ViewedFact[] }} View */
/** @typedef {{ layout?: string, reversed?: string[], hidden?: string[] }} Hints */
/** @typedef {{ answer?: string[], named?: string[], lit?: Fact[] }} Marks What an answer is, names and rests on. */
/** @typedef {Entity & { traits: string[], doubted: boolean }} GraphNode */
/** @typedef {{ key: string, fact: ViewedFact, from: string, to: string, kind: string }} Link */
/** @typedef {{ nodes: GraphNode[], links: Link[], totalLinks: number }} Graph */

/** Past these, a drawing takes too long and says too little, so it keeps to what is near the answer. */
const mostNodes = 300;
const mostLinks = 1500;
/** How many entities a drawing of a part aims at. */
const partNodes = 12;
/** The probability from which a link is drawn. */
export const leastDrawn = 0.15;
const mostTraits = 4;

/** @param {ViewedFact} fact */
export const isLikely = (fact) => fact.probability >= 0.5;

/**
 * factKey names an instance, whatever its value.
 * @param {Omit<Fact, "value">} fact
 */
export const factKey = (fact) => JSON.stringify([fact.predicate, fact.word ?? "", fact.args]);

/**
 * kindOf words what a fact says of its entities.
 * @param {Fact} fact
 */
export function kindOf(fact) {
  const isYesOrNo = fact.value === "true" || fact.value === "false";
  return (isYesOrNo ? fact.word || fact.predicate : fact.value).replaceAll("_", " ");
}

/**
 * graphOf picks what to draw.
 * @param {View} view
 * @param {Hints} hints
 * @param {Marks} marks
 * @param {boolean} answerOnly Leaves out all that the answer does not involve.
 * @returns {Graph}
 */
export function graphOf(view, hints, marks, answerOnly) {
  const ids = new Set(view.entities.map((entity) => entity.id));
  const lit = new Set(marks.lit?.map(factKey));
  const facts = withLit(view.facts, marks.lit ?? []).filter(
    (fact) => !hints.hidden?.includes(fact.predicate) && fact.args.every((id) => ids.has(id)),
  );
  const allLinks = facts
    .filter((fact) => fact.args.length === 2 && fact.probability >= leastDrawn)
    .map((fact) => linkOf(fact, hints));
  const involved = involvedIn(marks);
  let shown = ids;
  if (answerOnly && involved.length) shown = new Set(involved.slice(0, mostNodes));
  else if (ids.size > mostNodes) shown = neighbourhood(involved, allLinks, ids);
  // A wall or a corner has a box with no area. There may be many, and their labels would hide the things.
  const isFlat = (/** @type {Entity} */ { box }) => box !== undefined && (box[0] === box[2] || box[1] === box[3]);
  if (hints.layout !== "levels" && !view.entities.every(isFlat)) {
    const flat = new Set(view.entities.filter(isFlat).map((entity) => entity.id));
    shown = new Set([...shown].filter((id) => !flat.has(id) || involved.includes(id)));
  }
  let links = allLinks.filter((link) => shown.has(link.from) && shown.has(link.to));
  if (links.length > mostLinks) {
    const worth = (/** @type {Link} */ link) => Number(lit.has(link.key)) + link.fact.probability;
    links = links.toSorted((a, b) => worth(b) - worth(a)).slice(0, mostLinks);
  }
  const nodes = nodesOf(
    view.entities.filter((entity) => shown.has(entity.id)),
    facts,
    allLinks,
  );
  return { nodes, links, totalLinks: allLinks.length };
}

/**
 * involvedIn lists the ids of the entities that an answer names, is or rests on.
 * @param {Marks} marks
 */
export const involvedIn = ({ named = [], answer = [], lit = [] }) => [
  ...new Set([...named, ...answer, ...lit.flatMap((fact) => fact.args)]),
];

/**
 * withLit adds the links that an answer rests on and the view lacks, as it does a family's relations.
 * @param {ViewedFact[]} facts
 * @param {Fact[]} lit
 */
function withLit(facts, lit) {
  const viewed = new Set(facts.map(factKey));
  const missing = lit.filter((fact) => fact.args.length === 2 && fact.value !== "false" && !viewed.has(factKey(fact)));
  return [...facts, ...missing.map((fact) => ({ ...fact, probability: 1 }))];
}

/**
 * @param {ViewedFact} fact
 * @param {Hints} hints
 * @returns {Link}
 */
function linkOf(fact, hints) {
  const [from, to] = hints.reversed?.includes(fact.predicate) ? fact.args.toReversed() : fact.args;
  return { key: factKey(fact), fact, from, to, kind: kindOf(fact) };
}

/**
 * neighbourhood grows a set of entities along links, nearest first.
 * @param {string[]} seeds
 * @param {Link[]} links
 * @param {Set<string>} ids
 */
function neighbourhood(seeds, links, ids) {
  const around = Map.groupBy(
    links.flatMap(({ from, to }) => [
      [from, to],
      [to, from],
    ]),
    ([id]) => id,
  );
  const shown = new Set(seeds.length ? seeds.slice(0, mostNodes) : [links[0]?.from].filter(Boolean));
  if (!shown.size) return new Set([...ids].slice(0, partNodes));
  for (const id of shown) {
    // which also visits those that are added on the way
    for (const [, neighbour] of around.get(id) ?? []) {
      if (shown.size < partNodes) shown.add(neighbour);
    }
  }
  return shown;
}

/**
 * nodesOf writes each entity's likely properties on it. A property that all entities have, or all linked ones,
 * such as being real, would only be noise. So an entity that lacks it is faded instead.
 * @param {Entity[]} entities
 * @param {ViewedFact[]} facts
 * @param {Link[]} links
 * @returns {GraphNode[]}
 */
function nodesOf(entities, facts, links) {
  const properties = facts.filter((fact) => fact.args.length === 1);
  const linked = new Set(links.filter((link) => isLikely(link.fact)).flatMap((link) => [link.from, link.to]));
  const usual = new Set();
  const kinds = Map.groupBy(properties, kindOf);
  for (const [kind, instances] of kinds) {
    const holders = instances.filter((fact) => isLikely(fact) && linked.has(fact.args[0]));
    const isUniversal = kinds.size > 1 && entities.length > 3 && instances.filter(isLikely).length >= entities.length;
    if (isUniversal || holders.length > 0.8 * linked.size) usual.add(kind);
  }
  const propertiesOf = Map.groupBy(properties, (fact) => fact.args[0]);
  return entities.map((entity) => {
    const own = propertiesOf.get(entity.id) ?? [];
    const words = entity.name.split(" ");
    const traits = own
      .filter(isLikely)
      .map(kindOf)
      .filter((kind) => !usual.has(kind) && !words.includes(kind));
    const doubted = own.some((fact) => usual.has(kindOf(fact)) && !isLikely(fact));
    return { ...entity, traits: traits.slice(0, mostTraits), doubted };
  });
}
