// What she has typed and chosen. It stays in this browser.
import { data } from "./dom.js";

const KEY = "tree-tutor:app";
// The command's default, one-hot encoding, is there for the sake of scripts.
export const USUAL = { method: "id3" };
const MOST_EARLIER = 20;
const blank = () => ({
  version: 2,
  text: "",
  name: "",
  example: "",
  adopted: false,
  earlier: [],
  options: { ...USUAL },
  tree: "",
  exam: {},
});

// Version 1 had room for one earlier table.
const fromVersion1 = ({ aside, ...rest }) => ({ ...rest, version: 2, earlier: aside ? [aside] : [] });

function recalled() {
  try {
    const kept = JSON.parse(localStorage.getItem(KEY));
    return kept?.version === 1 ? fromVersion1(kept) : kept;
  } catch {
    return null; // a browser may refuse storage
  }
}

const spoken = navigator.language.slice(0, 2);
export const state = { ...blank(), lang: spoken in data.words ? spoken : "en", ...recalled() };
if (!(state.example in data.examples)) state.example = "";

function stored(value) {
  try {
    localStorage.removeItem(KEY);
    if (value.text || value.tree || value.earlier.length) localStorage.setItem(KEY, JSON.stringify(value));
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
