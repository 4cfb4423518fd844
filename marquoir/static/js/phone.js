// What this phone keeps of the evening. docs/formats.md describes what is stored.

/**
 * A match that this phone can show with no network, and the address of its screen.
 * @param {string} id
 * @returns {{players: [string, string], url: string} | null}
 */
export function keptMatch(id) {
  const root = document.body.dataset.root;
  const match = JSON.parse(localStorage.getItem(`marquoir.evening:${root}`) ?? "{}").matches?.[id];
  return match ? { players: match.players, url: `${root}${document.documentElement.lang}/resume` } : null;
}
