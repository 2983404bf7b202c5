// Labelled fields, each for one key of a record. A value is rewritten only when its field is edited, and an empty field
// removes the key.
import { data, element } from "./dom.js";
import { t } from "./words.js";

const lines = (text) =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
const number = (text) => (/^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text);
const isRecord = (value) => typeof value === "object" && !Array.isArray(value);
const joined = (mark) => (value) => (isRecord(value) ? JSON.stringify(value) : [value].flat().join(mark));
const commas = (text) => text.split(/\s*[,，、]\s*/).filter(Boolean);
const pairs = (record) => Object.entries(record).map((pair) => pair.join(" = "));
const pair = (line) => line.match(/^(.*?)\s*(?:[=＝]\s*(.*))?$/).slice(1);
const branches = (split) => [split].flat().map(joined(":")).join(", ");

// How each type of value is shown, and read back. `tall` ones may have several lines.
const TYPES = {
  text: { show: joined(", "), read: (text) => text },
  paragraphs: { show: joined("\n"), read: (text) => text, tall: true },
  number: { show: String, read: number },
  list: { show: joined(", "), read: commas },
  variants: { show: joined(","), read: (text) => (/^\d+$/.test(text) ? Number(text) : commas(text)) },
  lines: { show: joined("\n"), read: lines, tall: true },
  some: { show: joined("\n"), read: (text) => (lines(text).length > 1 ? lines(text) : text), tall: true },
  place: {
    show: (value) => (isRecord(value) ? pairs(value).join("") : joined(" and ")(value)),
    read: (text) => (pair(text)[0] === "row" ? { row: pair(text)[1] ?? "" } : text),
  },
  row: {
    show: (value) => (isRecord(value) ? pairs(value).join("\n") : String(value)),
    read: (text) => Object.fromEntries(lines(text).map((line) => [pair(line)[0], pair(line)[1] ?? ""])),
    tall: true,
  },
  splits: {
    show: (value) =>
      (isRecord(value) ? Object.entries(value).map(([name, split]) => `${name} = ${branches(split)}`) : [value].flat())
        .map(branches)
        .join("\n"),
    read: lines,
    tall: true,
  },
  blanks: {
    show: (value, { text }) =>
      String(text).match(/[_＿]{2,}/g)?.length > 1
        ? [value].flat().map(joined(" | ")).join("\n")
        : joined(" | ")(value),
    read: (text) => {
      const blanks = lines(text).map((line) => line.split(/\s*\|\s*/));
      return blanks.length > 1 ? blanks : blanks[0];
    },
    tall: true,
  },
  yesNo: { show: String, read: (text) => text === "true" },
};

export function menu(choices, value, properties = {}) {
  const known = choices.some(([own]) => own === value) ? choices : [...choices, [value, value]];
  const select = element("select", properties, ...known.map(([own, text]) => new Option(text, own)));
  select.value = value;
  return select;
}

export const labelled = (text, control, className = "") =>
  element("label", { className }, element("span", {}, text), control);

export const yesNo = (words = "choice.toggle") => ["true", "false"].map((value) => [value, t(`${words}.${value}`)]);

// `choices` are pairs of a value and its words. The field's `change` or `input` event tells of an edit.
export function field(record, key, { label, type = "text", choices, hint = "", blank = t("choice.usual") }) {
  const { show, read, tall } = TYPES[type];
  const value = key in record ? show(record[key], record) : "";
  const control = choices
    ? menu([["", blank], ...choices], value)
    : element(tall ? "textarea" : "input", { value, placeholder: hint, autocomplete: "off" });
  if (tall) control.rows = Math.min(8, Math.max(2, value.split("\n").length, hint.split("\n").length));
  control.addEventListener("input", () => {
    if (control.value.trim()) record[key] = read(control.value.trim());
    else delete record[key];
  });
  return labelled(label, control, tall ? "wide" : "");
}

// The field of one of the command's options, whose key may be spelt with dashes.
export function optionField(record, key) {
  const name = key.replaceAll("-", "_");
  if (!(name in data.options)) return field(record, key, { label: key });
  const { kind, choices } = data.options[name];
  const label = t(`control.${name}`);
  if (kind === "switch" || kind === "toggle") return field(record, key, { label, type: "yesNo", choices: yesNo() });
  if (choices.length) {
    return field(record, key, { label, choices: choices.map((choice) => [choice, t(`choice.${name}.${choice}`)]) });
  }
  return field(record, key, { label, type: { whole: "number", "count-or-names": "variants" }[kind] });
}
