// The first view: her table, how it was read, and the settings.
import { boxes, startBoxes } from "./boxes.js";
import { all, announce, byId, data, filesOf } from "./dom.js";
import { tried } from "./engine.js";
import { menuOf, showGrid } from "./grid.js";
import { plain, showMessages } from "./messages.js";
import { adopt, forget, hasWork, keep, setAside, setRole, state, USUAL } from "./state.js";
import { forgetKept, hasKept } from "./store.js";
import { t } from "./words.js";

const PAUSE = 300; // ms of rest in typing, after which the table is read
const controls = () => all("#table [name]");
let opened; // the file behind the text, for another sheet or encoding
export let fileNotices = [];
let columns = []; // each with its role, as they were last read without a fault
let edition = 0;
let timer;
let reading = Promise.resolve();

export function request(more = {}) {
  const table = state.example ? { example: state.example } : { name: state.name || t("pasted"), text: state.text };
  return { lang: state.lang, table, options: state.options, ...more };
}

async function read() {
  const asked = edition;
  const result = state.text.trim() ? await tried("read", request(), true) : {};
  if (asked !== edition) return;
  state.options = result.options ?? state.options;
  const notices = [...fileNotices, ...(result.notices ?? []), ...(keep() ? [] : [plain(t("not_kept"))])];
  showMessages("reading", { fault: result.fault, notices });
  if (!result.fault) columns = result.grid?.columns ?? [];
  showGrid(result.grid, (column, role, old) => {
    setRole(column, role, old);
    showState();
    changed();
  });
}

export function changed(pause = 0) {
  edition += 1;
  keep();
  clearTimeout(timer);
  timer = setTimeout(settled, pause);
}

// Resolves when the table has been read as it now stands, so that no role of an earlier table's column is left.
export function settled() {
  if (timer) reading = read();
  clearTimeout(timer);
  timer = undefined;
  return reading;
}

function showState() {
  if (byId("text").value !== state.text) byId("text").value = state.text;
  byId("example").value = state.example;
  const booked = state.options.book && { method: "", rounding: "" };
  const options = { ...data.examples[state.example]?.options, ...booked, ...state.options };
  for (const control of controls()) {
    const value = options[control.name];
    if (control.type === "checkbox") control.checked = Boolean(value);
    else if (control.type !== "textarea") control.value = value ?? "";
    else if (control !== document.activeElement) control.value = value?.text ?? "";
    // A setting that belongs to another is out of sight until that one is chosen.
    const owners = Object.entries(data.owners[control.name] ?? {});
    const applies = owners.some(([owner, choices]) =>
      choices.length ? choices.includes(options[owner]) : options[owner],
    );
    (control.closest(".box") ?? control.parentNode).hidden = owners.length > 0 && !applies && !value;
  }
  byId("opened").hidden = !opened;
  showCaptions();
}

const linesOf = (text) => text.trim().split("\n");
const cells = (line) => line.replace(/[\s,;，]+/g, " ").trim();
const headerOf = (text) => cells(linesOf(text)[0]);

function showEarlier() {
  const label = ({ name, text }) =>
    t("earlier", { name: name || headerOf(text).slice(0, 40), n: linesOf(text).length });
  const tables = state.earlier.map((table, place) => new Option(label(table), place));
  byId("earlier").replaceChildren(new Option(t("back"), ""), ...tables);
  byId("earlier").hidden = !tables.length;
}

// A setting inside the fold changes the answer, so the fold names it.
export function showCaptions() {
  showEarlier();
  const set = all("#more [name]").filter(({ type, checked, value }) => (type === "checkbox" ? checked : value));
  const names = set.map(({ name }) => t(`control.${name}`)).join(t("comma"));
  byId("in-force").textContent = names && t("in_force", { names });
  const { method, book } = byId("table").elements;
  method.options[0].text = t(book.value ? "choice.own_method" : "choice.usual");
}

// An edit, even of the header, leaves most lines as they were. The kind of event does not tell: a phone's keyboard
// pastes as if it typed.
function isAnother(text) {
  const before = linesOf(state.text);
  const present = new Set(linesOf(text).map(cells));
  return before.length > 1 && before.filter((line) => present.has(cells(line))).length < before.length / 2;
}

const hasLastHeader = (text) => state.earlier.length > 0 && headerOf(state.earlier[0].text) === headerOf(text);
const isPastedAgain = (text) => !state.text.trim() && hasLastHeader(text);

// Her last table, pasted or opened again, keeps its settings. Any other keeps only the book and the method.
function settingsFor({ text, example }) {
  if (example) return {};
  if (!state.example && hasLastHeader(text)) return structuredClone(state.earlier[0].options);
  const course = Object.entries(state.options).filter(([name]) => name === "book" || name === "method");
  return course.length ? Object.fromEntries(course) : { ...USUAL };
}

function replaceTable(table) {
  columns = [];
  setAside();
  Object.assign(state, { example: "", name: "", adopted: false, options: settingsFor(table) }, table);
  showState();
  changed();
}

function setOption(name, value, pause = 0) {
  // An example's own setting shows through a blank control.
  if (!value && name in (data.examples[state.example]?.options ?? {})) adopt();
  if (value === "") delete state.options[name];
  else state.options[name] = value;
  if (value && name in data.opposites) delete state.options[data.opposites[name]];
  if (name === "book" && value) delete state.options.method;
  if (name === "book" && !value) state.options = { ...USUAL, ...state.options };
  showState();
  changed(pause);
}

// Takes one reading of a doubt. Columns join those that the option already names.
export function choose({ option, value }) {
  setOption(option, Array.isArray(value) ? [...[state.options[option] ?? []].flat(), ...value] : value);
}

async function open(file, more = {}) {
  const result = await tried("open_file", { lang: state.lang, file: { ...file, ...more } });
  opened = file;
  fileNotices = result.notices ?? [];
  byId("sheet").replaceChildren(...(result.sheets ?? []).map((name) => new Option(name, name)));
  byId("sheet").value = result.sheet ?? "";
  byId("sheet").parentNode.hidden = !(result.sheets?.length > 1);
  byId("encoding").value = more.encoding ?? "";
  byId("encoding").parentNode.hidden = Boolean(result.sheets) || !(result.fault || fileNotices.length || more.encoding);
  byId("opened").hidden = false;
  if (result.fault) showMessages("reading", result);
  else replaceTable({ name: file.name, text: result.text });
}

function closeFile() {
  opened = undefined;
  fileNotices = [];
}

function headerFor(option) {
  const roles = { predict: ["categorical", "numeric"], validation: ["categorical", "numeric", "target"] }[option];
  const names = columns.filter(({ role }) => roles?.includes(role)).map(({ name }) => name);
  return names.join(state.text.includes("\t") ? "\t" : ",");
}

function hear(control) {
  if (control.type === "checkbox") return setOption(control.name, control.checked || "");
  const isToggle = control.dataset.kind === "toggle" && control.value;
  return setOption(control.name, isToggle ? control.value === "true" : control.value.trim());
}

function selectLine(name, line) {
  const box = boxes().find((own) => own.name === name) ?? byId(byId("text").checkVisibility() ? "text" : "counted");
  box.closest("details")?.setAttribute("open", "");
  const lines = box.value.split("\n");
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  box.scrollTop = ((line - 2) * box.scrollHeight) / lines.length;
}

export function pointAt({ control, choice, column, box, line }) {
  if (line) return selectLine(box, line);
  if (!byId("text").checkVisibility()) return;
  const role = control in data.roles && (menuOf(column) ?? all("#grid select").at(-1));
  const target = role || byId("table").elements.namedItem(control);
  const fold = target?.closest("details");
  if (fold) fold.open = true;
  if (target && !role) (target.closest(".box") ?? target.parentNode).hidden = false;
  target?.focus();
  // A link that names the whole cure applies it.
  if (target?.type === "checkbox") target.checked = true;
  else if (target && choice) target.value = choice;
  else return;
  hear(target);
}

export function startTable() {
  byId("text").addEventListener("input", ({ target }) => {
    if (isAnother(target.value) || isPastedAgain(target.value)) {
      closeFile();
      replaceTable({ text: target.value });
    }
    adopt();
    state.text = target.value;
    showState();
    changed(PAUSE);
  });
  byId("example").addEventListener("change", ({ target: { value } }) => {
    if (!value) return showState();
    closeFile();
    replaceTable({ example: value, text: data.examples[value].text });
  });
  byId("earlier").addEventListener("change", ({ target: { value } }) => {
    closeFile();
    replaceTable(...state.earlier.splice(Number(value), 1));
  });
  byId("file").addEventListener("change", async ({ target }) => {
    const files = await filesOf(target);
    const has = (suffix) => files.some(({ name }) => name.toLowerCase().endsWith(suffix));
    if (has(".toml")) announce("open", { view: "exam", files });
    else if (has(".zip") || files[1]) announce("open", { view: "mark", files });
    else if (files[0]) open(files[0]);
  });
  for (const name of ["sheet", "encoding"]) {
    byId(name).addEventListener("change", ({ target }) => open(opened, { [name]: target.value }));
  }
  byId("clear").addEventListener("click", () => {
    const hers = hasWork() || hasKept() || (state.text && !state.example);
    if (hers && !confirm(t("clear_sure"))) return;
    forget();
    forgetKept();
    closeFile();
    showState();
    changed();
    announce("cleared");
  });
  for (const control of all("#table :is(input, select)[name]")) control.addEventListener("change", () => hear(control));
  startBoxes({
    header: headerFor,
    set: (name, value) => setOption(name, value, PAUSE),
    refuse: (result) => showMessages("reading", result),
  });
  showState();
  changed();
}
