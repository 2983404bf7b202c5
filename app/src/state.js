// What she has typed and chosen. It stays in this browser.
import { data } from "./dom.js";

const KEY = "tree-tutor:app";
// The command's default, one-hot encoding, is there for the sake of scripts.
export const USUAL = { method: "id3" };
const MOST_EARLIER = 20;
// As a section's table: the one in the Table tab, with its settings.
export const OWN_TABLE = "";
export const blankPaper = () => ({ sections: [{ table: OWN_TABLE }] });
const blank = () => ({
  version: 3,
  text: "",
  name: "",
  example: "",
  adopted: false,
  earlier: [],
  options: { ...USUAL },
  tree: "",
  counted: { kind: "table", texts: {}, options: {} },
  paper: blankPaper(),
  formats: [],
});

// Version 1 had room for one earlier table.
const fromVersion1 = ({ aside, ...rest }) => ({ ...rest, version: 2, earlier: aside ? [aside] : [] });

// Version 2 had an exam's flags, as they were typed, in place of a paper.
function fromVersion2({ exam: { ask = [], formats = [], title, variants, ...counts } = {}, ...rest }) {
  const number = (text) => (/^\d+$/.test(text) ? Number(text) : text);
  const paper = Object.fromEntries(Object.entries(counts).map(([name, text]) => [name, number(text)]));
  if (title) paper.title = title;
  if (variants) paper.variants = /^\d+$/.test(variants) ? Number(variants) : variants.split(/\s*[,，]\s*/);
  paper.sections = [{ table: OWN_TABLE, questions: ask.map((asks) => ({ asks })) }];
  return { ...rest, version: 3, paper, formats };
}

function recalled() {
  try {
    let kept = JSON.parse(localStorage.getItem(KEY));
    if (kept?.version === 1) kept = fromVersion1(kept);
    return kept?.version === 2 ? fromVersion2(kept) : kept;
  } catch {
    return null; // a browser may refuse storage
  }
}

const spoken = navigator.language.slice(0, 2);
export const state = { ...blank(), lang: spoken in data.words ? spoken : "en", ...recalled() };
if (!(state.example in data.examples)) state.example = "";

// Whether she has typed anything besides the table.
export function hasWork({ tree, earlier, counted, paper } = state) {
  const isOwn = paperText(paper) !== paperText(blankPaper());
  return Boolean(tree || earlier.length || isOwn || Object.values(counted.texts).some(Boolean));
}

// The editor adds empty settings, which mean nothing.
export const paperText = (paper) =>
  JSON.stringify(paper, (key, value) => (key === "settings" && !Object.keys(value).length ? undefined : value));

function stored(value) {
  try {
    localStorage.removeItem(KEY);
    if (value.text || hasWork(value)) localStorage.setItem(KEY, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Whether her table could be kept. Where room is short, the longest of the tables go first.
export function keep() {
  const kept = { ...state };
  const size = ({ text, options }) => text.length + JSON.stringify(options).length;
  while (!stored(kept)) {
    const longest = [kept, ...kept.earlier].sort((a, b) => size(b) - size(a))[0];
    if (longest !== kept) kept.earlier = kept.earlier.filter((table) => table !== longest);
    else if (kept.text) Object.assign(kept, { text: "", name: "", example: "", options: { ...USUAL } });
    else return false;
  }
  return kept.text === state.text;
}

export function forget() {
  Object.assign(state, blank());
  keep();
}

// An example that she changes becomes her own table, with the example's settings.
export function adopt() {
  if (!state.example) return;
  Object.assign(state, {
    name: `${state.example}.csv`,
    options: { ...structuredClone(data.examples[state.example].options), ...state.options },
    example: "",
    adopted: true,
  });
}

// Before another takes its place, her table joins the earlier ones, with its settings.
export function setAside() {
  if (state.example || !state.text.trim()) return;
  const { text, name, options, adopted } = state;
  const table = structuredClone({ text, name, options, adopted });
  const others = state.earlier.filter((other) => JSON.stringify(other) !== JSON.stringify(table));
  state.earlier = [table, ...others].slice(0, MOST_EARLIER);
}

export function setRole(column, role, old) {
  adopt();
  const { options } = state;
  for (const [name, kind] of Object.entries(data.roles)) {
    const others = [options[name] ?? []].flat().filter((other) => other !== column);
    const columns = name === role ? [...others, column] : others;
    if (columns.length) options[name] = kind === "text" ? columns.at(-1) : columns;
    else delete options[name];
  }
  if (old === "id") options.id ??= "none"; // or it would be found to be the labels again
}
