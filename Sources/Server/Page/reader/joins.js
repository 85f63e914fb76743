// A table, a piece of code, a list or a quotation that a page break cut is shown as one.

/**
 * What a page begins with, if that may go on from the page before.
 * @typedef {object} Lead
 * @property {HTMLElement} whole
 * @property {Element} home in which its members stand while they are joined to nothing
 * @property {Element[]} members
 */

const DEEPEST_INDENT = 200;

/**
 * @param {Element | null} whole
 * @returns {Element | null} the parent of its rows, lines or items
 */
function homeIn(whole) {
  if (whole && whole.matches(".wide")) return whole.firstElementChild;
  return whole && whole.matches("pre, ul, dl, blockquote") ? whole : null;
}

/**
 * @param {HTMLElement} section
 * @returns {Lead | null}
 */
export function leadOf(section) {
  const whole = section.firstElementChild;
  const home = homeIn(whole);
  return home && whole instanceof HTMLElement ? { whole, home, members: [...home.children] } : null;
}

/**
 * A page does not say what its first block followed, so tables are judged by their columns.
 * @param {Lead} lead
 * @param {Element} open
 * @returns {boolean}
 */
function goesOn({ home, members }, open) {
  /** @param {Element[]} rows */
  const columns = (rows) => rows.reduce((most, row) => Math.max(most, row.childElementCount), 0);
  return open.tagName === home.tagName && (!home.matches("table") || columns(members) === columns([...open.children]));
}

/**
 * Moves only what is not where it belongs, since moving ends a selection.
 * @param {{node: HTMLElement, lead: Lead | null}[]} shown
 * @returns {void}
 */
export function join(shown) {
  /** @type {Element | null} */
  let open = null;
  for (const { node, lead } of shown) {
    /** @type {Element | null} */
    const host = lead && (open && goesOn(lead, open) ? open : lead.home);
    if (lead && host) {
      if (lead.members[0].parentNode !== host) for (const member of lead.members) host.append(member);
      lead.whole.hidden = host !== lead.home;
    }
    open = lead && node.childElementCount === 1 ? host : homeIn(node.lastElementChild);
  }
  for (const { node } of shown) for (const code of node.querySelectorAll("pre")) indent(code);
}

/**
 * With spaces, so that they are copied too. The line that is least indented has none.
 * @param {HTMLElement} code
 * @returns {void}
 */
function indent(code) {
  const lines = [...code.children].map((line) => ({ line, depth: Number(line.getAttribute("data-indent")) }));
  const least = lines.reduce((found, { depth }) => Math.min(found, depth), Infinity);
  for (const { line, depth } of lines) {
    const spaces = " ".repeat(Math.min(depth - least, DEEPEST_INDENT));
    if (!(line.firstChild instanceof Text)) line.prepend(spaces);
    else if (line.firstChild.data !== spaces) line.firstChild.data = spaces;
  }
}
