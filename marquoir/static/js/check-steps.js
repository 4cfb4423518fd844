// Follows the players' answers through the steps that the engine worked out. It knows no rule of the game.

/**
 * @typedef {object} Step
 * @property {number} screen  among `screens`
 * @property {string | null} topic  what it asks, or null for a verdict
 * @property {number | null} answers  among `answerLists`
 * @property {number[]} next  the step to which each answer leads
 *
 * @typedef {object} Bundle  made by checker/offline.py
 * @property {Record<string, number>} starts  the first step of each check
 * @property {Step[]} nodes
 * @property {string[][]} answerLists
 * @property {Record<string, number>[]} screens  a page for "nameless", and where it differs "seated" and "named"
 * @property {string[]} pages  HTML with slots
 * @property {Record<string, Record<string, Record<string, string>>>} slots  HTML, by topic, answer and slot
 *
 * @typedef {object} Screen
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
 * @returns {Screen}
 */
export function screenFor(bundle, check, query, players) {
  let step = bundle.nodes[bundle.starts[check]];
  const answered = [];
  const cards = {};
  while (step.topic !== null && step.answers !== null) {
    const answer = query.get(step.topic) ?? "";
    const index = bundle.answerLists[step.answers].indexOf(answer);
    if (index === -1) break;
    answered.push(step.topic);
    Object.assign(cards, bundle.slots[step.topic]?.[answer]);
    step = bundle.nodes[step.next[index]];
  }
  const { cast, names } = casting(query, players);
  const versions = bundle.screens[step.screen];
  return { html: bundle.pages[versions[cast] ?? versions.nameless], answered, cards, names };
}

/**
 * @param {URLSearchParams} query
 * @param {[string, string] | null} players
 * @returns {{cast: string, names: Record<string, string>}}
 */
function casting(query, players) {
  if (!players) return { cast: "nameless", names: {} };
  const [first, second] = players;
  const seat = query.get("caller") ?? query.get("by");
  if (seat === "0") return { cast: "named", names: { caller: first, mover: second } };
  if (seat === "1") return { cast: "named", names: { caller: second, mover: first } };
  return { cast: "seated", names: { first, second } };
}

/**
 * The query that keeps only these parameters.
 * @param {URLSearchParams} query
 * @param {string[]} kept
 */
export function keeping(query, kept) {
  return new URLSearchParams([...query].filter(([name]) => kept.includes(name)));
}
