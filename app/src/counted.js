// What she may start from in place of a table: bare counts and the like, or a formula.
import { all, byId, data } from "./dom.js";
import { optionField } from "./fields.js";
import { keep, state } from "./state.js";
import { t } from "./words.js";

const OF_COUNTS = ["criterion", "log_base", "book", "digits", "rounding", "exact", "title"];
const settings = () => (state.counted.kind === "formula" ? data.of_formulas : OF_COUNTS);

// A formula has a tree, to step through and to practise on.
export const isPossible = (task) =>
  ["solution", "save", ...(state.counted.kind === "formula" ? ["steps", "practice"] : [])].includes(task);

export const isCounted = () => state.counted.kind !== "table";

export function countedRequest() {
  const { kind, texts } = state.counted;
  const text = texts[kind] ?? "";
  const options = Object.fromEntries(
    Object.entries(state.counted.options).filter(([name]) => settings().includes(name)),
  );
  return { lang: state.lang, table: { name: t("pasted"), text }, counted: { kind, text }, options };
}

export function showCounted() {
  const { kind, texts, options } = state.counted;
  byId("given").value = kind;
  for (const part of all("[data-given]")) part.hidden = (part.dataset.given === "table") === isCounted();
  if (!isCounted()) return;
  byId("counted-lead").textContent = t(`counted.lead.${kind}`);
  Object.assign(byId("counted"), { value: texts[kind] ?? "", placeholder: t(`counted.hint.${kind}`) });
  byId("counted-options").replaceChildren(...settings().map((name) => optionField(options, name)));
}

export function startCounted() {
  byId("given").addEventListener("change", ({ target }) => {
    state.counted.kind = target.value;
    keep();
    showCounted();
  });
  byId("counted").addEventListener("input", ({ target }) => {
    state.counted.texts[state.counted.kind] = target.value;
    keep();
  });
  byId("counted-options").addEventListener("input", keep);
  addEventListener("cleared", showCounted);
  showCounted();
}
