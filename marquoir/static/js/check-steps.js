// Follows the players' answers through the checks that the engine worked out, as checker/progress.py does.
// It knows no rule of the game.

/**
 * @typedef {object} CheckNode  a question, a verdict, or a fit check. Its numbers are indices in the bundle.
 * @property {number} screen  a fit check has none
 * @property {number[]} [next]  of a question: the node to which each answer leads
 * @property {number} [fitCheck]  of a call that rests on a fit: where doubting that fit leads
 * @property {number} [question]  of a fit check: the first one, which leads to a fit
 * @property {Record<string, number>} findings  of a fit check: the call's verdict, by that of the fit
 * @property {string} verdict  of a fit
 * @property {string} [why]  of a fit: HTML on why the cards fit or not
 *
 * @typedef {object} Bundle  made by checker/bundle.py
 * @property {Record<string, number>} starts  the first node of each check
 * @property {CheckNode[]} nodes
 * @property {{lines: number[], topic: string, answers: string[]}[]} screens  only a question has a topic
 * @property {number[]} whoCalled  the lines of one more screen
 * @property {string[]} lines  HTML with slots
 * @property {Record<string, Record<string, string>>} cards  the HTML of a card's slots, by answer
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
  const { node, answered, cards } = follow(bundle, check, query);
  const names = players ? roles(players, query) : {};
  const asksWhoCalled = players && check === "call" && answered.length > 0 && !("caller" in names);
  const lines = asksWhoCalled ? bundle.whoCalled : bundle.screens[node.screen].lines;
  return { html: lines.map((line) => bundle.lines[line]).join("\n"), answered, cards, names };
}

/** @param {[string, string]} players @param {URLSearchParams} query @returns {Record<string, string>} */
function roles([first, second], query) {
  const seat = query.get("caller") ?? query.get("by");
  if (seat === "0") return { caller: first, mover: second };
  return seat === "1" ? { caller: second, mover: first } : { first, second };
}

/** @param {Bundle} bundle @param {string} check @param {URLSearchParams} query */
function follow(bundle, check, query) {
  /** @type {string[]} */
  const answered = [];
  /** @type {Record<string, string>} */
  const cards = {};

  function walk(/** @type {number} */ start) {
    let node = bundle.nodes[start];
    while (node.next) {
      const { topic, answers } = bundle.screens[node.screen];
      const answer = query.get(topic) ?? "";
      if (!answers.includes(answer)) break;
      answered.push(topic);
      for (const [part, html] of Object.entries(bundle.cards[answer] ?? {})) cards[`${topic}_${part}`] = html;
      node = bundle.nodes[node.next[answers.indexOf(answer)]];
    }
    if (node.why) cards.fit = node.why;
    return node;
  }

  let node = walk(bundle.starts[check]);
  if (node.fitCheck !== undefined && query.get("check") === "fit") {
    answered.push("check");
    node = bundle.nodes[node.fitCheck];
  }
  if (node.question !== undefined) {
    const reached = walk(node.question);
    node = reached.why ? bundle.nodes[node.findings[reached.verdict]] : reached;
  }
  return { node, answered, cards };
}
