// Follows the players' answers through the checks that the engine worked out, as checker/progress.py does.
// It knows no rule of the game.

/**
 * @typedef {[number, number]} Versions  among `pages`: a screen without the players' names, and with them
 *
 * @typedef {object} CheckNode  a question, a verdict, or whether the cards named in a call fitted
 * @property {Versions} pages
 * @property {string} [topic]  what a question asks
 * @property {number} answers  among `answerLists`
 * @property {number[]} next  the node to which each answer leads
 * @property {number} [fitCheck]  for a call that rests on a fit, the first question that checks it
 * @property {Versions} ifFitted
 * @property {Versions} ifNot
 * @property {boolean} fitted
 * @property {string} [why]  HTML on why the cards fitted or not
 *
 * @typedef {object} Bundle  made by checker/bundle.py
 * @property {Record<string, number>} starts  the first node of each check
 * @property {CheckNode[]} nodes
 * @property {string[][]} answerLists
 * @property {string[]} pages  HTML with slots
 * @property {string} whoCalled  likewise
 * @property {Record<string, Record<string, Record<string, string>>>} slots  HTML, by topic, answer and slot
 *
 * @typedef {object} CheckScreen
 * @property {string} html
 * @property {string[]} answered  the topics that led here, in order
 * @property {Record<string, string>} cards  HTML for the slots of cards
 * @property {Record<string, string>} names  plain text for the slots of players
 */

/**
 * @param {Bundle} bundle
 * @param {string} check  "call", "fit" or "run"
 * @param {URLSearchParams} query
 * @param {[string, string] | null} players
 * @returns {CheckScreen}
 */
export function screenFor(bundle, check, query, players) {
  const { versions, answered, cards } = follow(bundle, check, query);
  const [nameless, named] = versions.map((page) => bundle.pages[page]);
  if (!players || check !== "call" || !answered.length) return { html: nameless, answered, cards, names: {} };
  const [first, second] = players;
  const seat = query.get("caller") ?? query.get("by");
  if (seat === "0") return { html: named, answered, cards, names: { caller: first, mover: second } };
  if (seat === "1") return { html: named, answered, cards, names: { caller: second, mover: first } };
  return { html: bundle.whoCalled, answered, cards, names: { first, second } };
}

/** @param {Bundle} bundle @param {string} check @param {URLSearchParams} query */
function follow(bundle, check, query) {
  /** @type {string[]} */
  const answered = [];
  /** @type {Record<string, string>} */
  const cards = {};

  function walk(/** @type {number} */ start) {
    let node = bundle.nodes[start];
    while (node.topic) {
      const answer = query.get(node.topic) ?? "";
      const index = bundle.answerLists[node.answers].indexOf(answer);
      if (index === -1) break;
      answered.push(node.topic);
      Object.assign(cards, bundle.slots[node.topic]?.[answer]);
      node = bundle.nodes[node.next[index]];
    }
    return node;
  }

  const node = walk(bundle.starts[check]);
  if (node.fitCheck === undefined || query.get("check") !== "fit")
    return { versions: node.pages, answered, cards };
  answered.push("check");
  const fit = walk(node.fitCheck);
  if (!fit.why) return { versions: fit.pages, answered, cards };
  return { versions: fit.fitted ? node.ifFitted : node.ifNot, answered, cards: { ...cards, fit: fit.why } };
}
