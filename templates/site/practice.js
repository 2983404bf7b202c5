// Compares answers with the ranges on the page. It computes no answer. It follows progress.js and builder.js.
"use strict";

const DECIMAL = String.raw`[+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})`;
const NUMBER = new RegExp(String.raw`^~?(${DECIMAL})(?:e([+-]?\d\d?))?(?:/(${DECIMAL}))?(%?)\(?(?:bits?|nats?|比特|leaves|leaf|个(?:叶[结节]点)?)?\)?\.?$`);

const LEAD = /^\s*(?:(?:答案?:|大?约(?:为|等于)?|应?选择?|(?:about|approx\.?|answer:|split on|choose|pick) )\s*)+/i;
// In this order, as in tutor/exams/answers/remarks.py.
const REMARKS = [
  LEAD,
  /[\s,;.。(]*(?:因为|由于|理由|\b(?:because|since)\b).*/is,
  /(?!^)[\s,;(]*(?:[划切]分点|阈值|\b(?:t(?=\s*=)|at|cut(?: point| at)?|threshold)\b)[\s=:为是取]*[-−]?\d+(?:[.,]\d+)?[).。\s]*$/i,
  /\s*\(\s*(?=\p{L})[^()]*(?:[=≈≤<>≥]|gain|gini|增益|基尼)[^()]*\)[.。\s]*$/iu,
  /\s*\(\s*(?:log_?\s*2|(?:logs? )?base[ -]?\w+|以\s*\w+\s*为底[^()]*|底数为?\s*\w+)\s*\)[.。\s]*$/i,
  /^(?:(?!\d[.,]\d|不|[大小]于).)*(?:为|是|等于|(?<!\d):|\bis\b|\bequals?\b(?: to)?)/i,
  LEAD,
];

function withoutRemarks(typed) {
  if (typed.length > 500 || /\bor\b|或|[¼-¾⅐-⅞]/.test(typed)) return typed;
  const plain = typed
    .replace(/\$|\\[()[\],;]/g, "")
    .replace(/\\[dt]?frac\{([\d.]+)\}\{([\d.]+)\}/g, " $1/$2")
    .replaceAll("\\approx", "≈")
    .replaceAll("\\times", "×")
    .replace(/(\d)(?=[⁻⁰¹²³⁴-⁹])/g, "$1^");
  return REMARKS.reduce((text, remark) => text.replace(remark, ""), plain.normalize("NFKC")) || typed;
}

// A decimal, a fraction or a percentage, after any working, or else null.
// Marking in Python does the same, and both are tested on tests/data/typed-figures.json.
function readFigure(typed) {
  const text = withoutRemarks(typed);
  if (/\bor\b|或|[<>!]=|\d[¼-¾⅐-⅞]/.test(text)) return null;
  const result = text.normalize("NFKC").split(/[=≈]/).pop().toLowerCase();
  const plain = result.replace(/[\s'"`‘’“”「」]/g, "").replace(/[,、;](?=\d)|。/g, ".").replace(/[−–]/g, "-");
  const [, top, exponent, bottom, percent] = plain.replace("⁄", "/").replace(/[x×*]10\^[({]?([+-]?\d\d?)[)}]?/, "e$1").match(NUMBER) ?? [];
  if (!top || /\d\s+\d/.test(result) || Number(bottom) === 0) return null;
  const value = Number(`${top}e${(exponent ?? 0) - 2 * percent.length}`) / Number(bottom ?? 1);
  return { value, places: bottom || exponent ? null : (top.split(".")[1] ?? "").length + 2 * percent.length };
}

// A near miss has the mistake that gives it, or none if it is only short of places.
function judge(key, typed) {
  const figure = readFigure(typed);
  if (!figure) return [typed.trim() ? "unreadable" : "blank"];
  const hits = (low, high) => low <= figure.value && figure.value <= high;
  if (key.right.some((range) => hits(...range))) return ["right"];
  const fits = ([, places, ...range]) => (places ?? figure.places) === figure.places && hits(...range);
  const reasons = key.close && !figure.value ? [] : key.misses.filter(fits).map(([reason]) => reason);
  if (!reasons.length) return ["wrong"];
  if (!reasons[0]) return ["wrong", key.close];
  const named = [...new Set(reasons.filter(Boolean))].join(practice.dataset.or);
  return ["mistake", practice.dataset.mistake.replace("%s", () => named)];
}

// A draft has been typed but not checked. It is kept too, for a reload or the other language.
function showVerdict(form, draft) {
  const typed = form.elements.answer.value;
  const key = JSON.parse(form.dataset.key);
  const [verdict, text] = draft ? ["", ""] : typed || key.close ? judge(key, typed) : ["unpicked"];
  form.dataset.verdict = verdict;
  form.querySelector(".verdict").textContent = text ?? practice.dataset[verdict];
  return { typed, right: verdict === "right", draft };
}

function showSaved() {
  for (const form of practice.querySelectorAll("form[data-place]")) {
    const answer = recall(form.dataset.place);
    form.reset();
    if (answer) form.elements.answer.value = answer.typed;
    showVerdict(form, !answer || answer.draft);
  }
  practice.querySelectorAll(".builder").forEach(showBuilder);
  for (const tree of practice.querySelectorAll(".retired .builder")) tree.classList.toggle("begun", Boolean(recall(tree.dataset.place)));
  showProgress();
}

function showExercise() {
  const exercises = [...practice.querySelectorAll(".exercise")];
  const shown = document.getElementById(location.hash.slice(1))?.closest(".exercise") ?? exercises[0];
  for (const exercise of exercises) exercise.classList.toggle("away", exercise !== shown);
  for (const tab of practice.querySelectorAll(".tab")) tab.setAttribute("aria-current", tab.hash === `#${shown.id}`);
}

// The cue is beside the table's heading, so that it stays in view while the rows scroll.
function cueHiddenColumns(tables) {
  const [cue, box] = [tables.querySelector(".more"), tables.querySelector("div")];
  const update = () => cue && (cue.hidden = !tables.open || box.scrollWidth <= box.clientWidth);
  new ResizeObserver(update).observe(tables);
}

function start() {
  practice.querySelectorAll(".tables").forEach(cueHiddenColumns);
  for (const form of practice.querySelectorAll("form[data-place]")) {
    form.addEventListener("input", () => remember(form.dataset.place, showVerdict(form, true)));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      remember(form.dataset.place, showVerdict(form, false));
    });
  }
  document.getElementById("reset").addEventListener("click", () => {
    if (!confirm(practice.dataset.sure)) return;
    for (const question of practice.querySelectorAll("[data-place]")) remember(question.dataset.place, undefined);
    for (const hint of practice.querySelectorAll(".question details")) hint.open = false;
    showSaved();
  });
  addEventListener("hashchange", showExercise);
  addEventListener("storage", showSaved);
  addEventListener("pageshow", (event) => event.persisted && showSaved());
  document.querySelector(".language")?.addEventListener("click", (event) => (event.target.hash = location.hash));
  for (const element of practice.querySelectorAll(".scripted")) element.hidden = false;
  showSaved();
  showExercise();
}

const practice = document.getElementById("practice");
if (practice) start();
