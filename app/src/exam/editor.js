// The fields of a whole paper. The paper is an exam.toml as plain data, which docs/formats.md describes.
import { button, data, element, filesOf } from "../dom.js";
import { field, labelled, menu, optionField, yesNo } from "../fields.js";
import { OWN_TABLE } from "../state.js";
import { keepWork, kept } from "../store.js";
import { t } from "../words.js";

const COUNTED = { counts: "text", probabilities: "text", splits: "splits", formula: "text" };
const SOURCES = ["table", ...Object.keys(COUNTED), "joint"];
const HEADING = {
  introduction: "paragraphs",
  fields: "list",
  school: "text",
  term: "text",
  course: "text",
  time: "text",
};
const TYPES = { text: "paragraphs", options: "lines", reasons: "lines", reason: "paragraphs", of: "some", at: "place" };
Object.assign(TYPES, {
  row: "row",
  round: "number",
  depth: "number",
  count: "number",
  marks: "number",
  lines: "number",
});
const ANSWERS = { choice: "text", blank: "blanks", text: "paragraphs" };
const PARTS = "parts";

// Each edit that adds, moves or removes something goes through this: it takes the change, and the key to focus on.
let reshape;

const group = (...children) => element("div", { className: "fields" }, ...children);
const fold = (key, words, open, ...children) =>
  keyed(element("details", { open }, element("summary", {}, words), ...children), key);
const worded = (words, values) => values.map((value) => [value, t(`${words}.${value}`)]);
const others = (record, known) => Object.keys(record).filter((key) => !known.includes(key));

// `key` is its place in the file, by which a fault finds it.
function keyed(made, key) {
  (made.control ?? made).dataset.key = key;
  return made;
}

const fields = (record, path, keys, make) => keys.map((key) => keyed(make(record, key), path + key));
const plainField = (type) => (record, key) =>
  field(record, key, {
    label: t(`paper.key.${key}`),
    type: type[key],
    hint: data.words.en.paper.hint[key] && t(`paper.hint.${key}`),
  });

function fileField(record, key, label, path) {
  const input = element("input", { type: "file" });
  input.onchange = async () => {
    const [file] = await filesOf(input);
    if (!file) return;
    kept.files[file.name] = file.data;
    keepWork("files");
    reshape(() => Object.assign(record, { [key]: file.name }), path);
  };
  if (!(record[key] in kept.files))
    return labelled(record[key] ? t("paper.wanted", { label, name: record[key] }) : label, input);
  const remove = () => reshape(() => delete record[key], path);
  return labelled(label, button(`${record[key]} ✕`, remove, { ariaLabel: t("paper.detach", { name: record[key] }) }));
}

const setting = (path) => (record, key) =>
  data.options[key]?.kind === "table"
    ? fileField(record, key, t(`control.${key}`), path + key)
    : optionField(record, key);

// Those that are set, the usual ones, and a menu of the rest.
function settings(owner, path, usual) {
  owner.settings ??= {};
  const make = (keys) => fields(owner.settings, `${path}settings.`, keys, setting(`${path}settings.`));
  const shown = [...usual, ...others(owner.settings, usual)];
  const rest = data.settings.filter((name) => !shown.includes(name.replaceAll("_", "-")));
  const adder = menu([["", "…"], ...worded("control", rest)], "");
  const last = labelled(t("paper.add_setting"), adder);
  const add = button(t("paper.add"), () => {
    if (!adder.value) return;
    const [made] = make([adder.value.replaceAll("_", "-")]);
    last.before(made);
    adder.selectedOptions[0].remove();
    made.control.focus();
  });
  return group(...make(shown), last, element("div", {}, add));
}

function order(list, at, path, name) {
  const move = (step, words, sign) => {
    const moved = () => reshape(() => list.splice(at + step, 0, ...list.splice(at, 1)), `${path}[${at + step + 1}]`);
    return button(sign, moved, {
      ariaLabel: t(words, { name }),
      title: t(words, { name }),
      disabled: !list[at + step],
    });
  };
  const remove = () => reshape(() => list.splice(at, 1), `${path}+`);
  const words = t("paper.remove", { name });
  return element(
    "span",
    { className: "order" },
    move(-1, "paper.up", "↑"),
    move(1, "paper.down", "↓"),
    button("✕", remove, { ariaLabel: words, title: words }),
  );
}

// A list of sections, questions or parts, with the button that adds one.
function cards(owner, key, above, body, fresh) {
  const [list, path] = [owner[key] ?? [], above + key];
  const card = (record, at) => {
    const [name, own] = [t(`paper.${key}.name`, { n: at + 1 }), `${path}[${at + 1}]`];
    const parts = [element("legend", {}, name), order(list, at, path, name), ...body(record, `${own}.`)];
    return keyed(element("fieldset", { className: key }, ...parts), own);
  };
  const add = () => reshape(() => Object.assign(owner, { [key]: [...list, fresh()] }), `${path}[${list.length + 1}]`);
  return [...list.map(card), keyed(button(t(`paper.${key}.add`), add, { className: "add" }), `${path}+`)];
}

function questionField(asks, record, key) {
  const label = t(`paper.key.${key === "text" && !data.kinds[asks]?.in_words ? "wording" : key}`);
  if (key === "answer" && asks === "true-false")
    return field(record, key, { label, type: "yesNo", choices: yesNo("paper.truth"), blank: "" });
  if (key === "answer") return field(record, key, { label, type: ANSWERS[asks], hint: t(`paper.answer.${asks}`) });
  if (key === "shuffle") return field(record, key, { label, type: "yesNo", choices: yesNo() });
  if (key === "form") return field(record, key, { label, choices: worded("choice.ask", ["choice"]) });
  if (key === "kind")
    return field(record, key, { label, choices: worded("choice.ask", ["choice", "true-false", "blank"]) });
  if (key === "topic") return topics(record, label);
  const hint = key === "text" && asks === "blank" ? "blank" : key;
  return field(record, key, {
    label,
    type: TYPES[key],
    hint: data.words.en.paper.hint[hint] && t(`paper.hint.${hint}`),
  });
}

function topics(record, label) {
  const chosen = () => [record.topic ?? []].flat();
  const tick = (topic) => {
    const input = element("input", { type: "checkbox", checked: chosen().includes(topic) });
    input.oninput = () => {
      record.topic = [...chosen().filter((other) => other !== topic), ...(input.checked ? [topic] : [])];
    };
    return element(
      "label",
      { className: "switch" },
      input,
      " ",
      data.topics.includes(topic) ? t(`paper.topic.${topic}`) : topic,
    );
  };
  const ticks = element("div", { className: "row" }, ...[...new Set([...data.topics, ...chosen()])].map(tick));
  return element("fieldset", { className: "wide" }, element("legend", {}, label), ticks);
}

const keysOf = (asks) =>
  asks === PARTS ? ["text", "at"] : ["text", "marks", ...(data.kinds[asks]?.keys ?? []), "lines"];

function question(record, path) {
  const typed = String(record.asks ?? "")
    .toLowerCase()
    .replaceAll("_", "-");
  const asks =
    PARTS in record ? PARTS : (Object.keys(data.kinds).find((name) => name.replaceAll("_", "-") === typed) ?? typed);
  const kinds = [...Object.keys(data.kinds), ...(path.includes(PARTS) ? [] : [PARTS])];
  const kind = menu(worded("choice.ask", kinds), asks);
  const become = () => {
    for (const key of [...others(record, keysOf(kind.value)), "answer", "of"]) delete record[key];
    Object.assign(record, kind.value === PARTS ? { parts: [{ asks: "impurity" }] } : { asks: kind.value });
  };
  kind.onchange = () => reshape(become, `${path}asks`);
  const inWords = data.kinds[asks]?.in_words && asks !== "concept";
  const first = ["marks", "count", "of", "row", "topic", ...(inWords ? ["text", "options", "answer"] : [])];
  const [main, rest] = [
    first.filter((key) => keysOf(asks).includes(key)),
    keysOf(asks).filter((key) => !first.includes(key)),
  ];
  const make = (keys) => fields(record, path, keys, (_, key) => questionField(asks, record, key));
  const strays = fields(record, path, others(record, [...keysOf(asks), "asks", PARTS]), (_, key) =>
    field(record, key, { label: key }),
  );
  return [
    group(keyed(labelled(t("paper.key.asks"), kind), `${path}asks`), ...make(main), ...strays),
    fold(
      `${path}more`,
      t("paper.more"),
      rest.some((key) => key in record),
      group(...make(rest)),
    ),
    ...(asks === PARTS ? cards(record, PARTS, path, question, () => ({ asks: "split" })) : []),
  ];
}

// "own", "words", "file", "tree", a key of SOURCES, or an example's name after a colon. A choice that is yet to be filled in is
// remembered apart, since the paper has no key for it.
const unfilled = new WeakMap();

function sourceOf(section) {
  const key = SOURCES.find((name) => name in section);
  if (key !== "table") return key ?? unfilled.get(section) ?? ("tree" in section ? "tree" : "words");
  if (section.table === OWN_TABLE) return "own";
  return section.table in data.examples && !(section.table in kept.files) ? `:${section.table}` : "file";
}

function setSource(section, source) {
  for (const key of SOURCES) delete section[key];
  unfilled.set(section, source);
  if (source in COUNTED || source === "joint") delete section.tree;
  if (source === "own") section.table = OWN_TABLE;
  else if (source.startsWith(":")) section.table = source.slice(1);
  else if (source in COUNTED)
    section[source] = source === "splits" ? t("paper.hint.splits").split("\n") : t(`paper.hint.${source}`);
  else if (source === "words") {
    for (const key of ["settings", "tree"]) delete section[key];
    if (!section.questions?.length) section.questions = [{ asks: "concept" }];
  }
}

function section(record, path) {
  const source = sourceOf(record);
  const examples = Object.keys(data.examples).map((name) => [`:${name}`, t(`example.${name}`)]);
  const given = menu(
    [...worded("paper.source", ["own", "words", "file", "tree", ...SOURCES.slice(1)]), ...examples],
    source,
  );
  given.onchange = () => reshape(() => setSource(record, given.value), `${path}source`);
  const file = { file: "table", joint: "joint" }[source];
  const hasTable = !(source in COUNTED) && source !== "words" && source !== "joint";
  const known = ["title", "text", ...SOURCES, "draw", "settings", "questions", ...(hasTable ? ["tree"] : [])];
  const more = [
    ...fields(record, path, ["text", ...(hasTable ? ["tree"] : [])], (_, key) =>
      field(record, key, { label: t(`paper.section.${key}`), type: "paragraphs" }),
    ),
    keyed(field(record, "draw", { label: t("paper.key.draw"), type: "yesNo", choices: yesNo() }), `${path}draw`),
  ];
  const usual = ["own", "tree"].includes(source) ? [] : !hasTable ? ["criterion"] : ["book", "method", "prune"];
  return [
    group(
      keyed(field(record, "title", { label: t("paper.section.title") }), `${path}title`),
      keyed(labelled(t("paper.key.source"), given), `${path}source`),
      ...(file ? [keyed(fileField(record, file, t("paper.key.file"), path + file), path + file)] : []),
      ...fields(record, path, source in COUNTED ? [source] : [], plainField(COUNTED)),
      ...fields(record, path, others(record, known), optionField),
    ),
    fold(
      `${path}more`,
      t("paper.section.more"),
      source === "tree",
      group(...more),
      ...(source === "words" ? [] : [settings(record, path, usual)]),
    ),
    ...(record.questions?.length ? [] : [element("p", { className: "lead" }, t("paper.usual"))]),
    ...cards(record, "questions", path, question, () => ({ asks: source === "words" ? "choice" : "impurity" })),
  ];
}

export function editor(paper, change) {
  reshape = change;
  const [first, second] = [
    ["title", "variants", "seed", "marks", "layout", "roster"],
    ["show-marks", "rows"],
  ];
  const known = [...first, ...second, ...Object.keys(HEADING), "lang", "open-book", "bank", "settings", "sections"];
  const top = (keys) => fields(paper, "", keys, setting(""));
  const languages = Object.entries(data.words).map(([lang, words]) => [lang, words.language.name]);
  const heading = group(
    ...fields(paper, "", Object.keys(HEADING), plainField(HEADING)),
    keyed(field(paper, "open-book", { label: t("paper.key.open-book"), type: "yesNo", choices: yesNo() }), "open-book"),
    keyed(
      field(paper, "lang", { label: t("paper.key.lang"), choices: [["auto", t("paper.own_language")], ...languages] }),
      "lang",
    ),
    ...top([...second, ...others(paper, known)]),
    keyed(fileField(paper, "bank", t("paper.key.bank"), "bank"), "bank"),
  );
  const main = top(first);
  for (const { control } of main) control.name = control.dataset.key;
  return [
    group(...main),
    fold("more", t("paper.heading"), false, heading, settings(paper, "", [])),
    ...cards(paper, "sections", "", section, () => ({ questions: [{ asks: "concept" }] })),
  ];
}
