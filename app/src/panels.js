// The forms above a result. Each is given the view's `run`, `present` and `basis`, and returns what its submit button does.
import { exams, examsRecalled, keepExam } from "./exams.js";
import { plain } from "./messages.js";
import { keep, state } from "./state.js";
import { t } from "./words.js";

let verdict;

// A verdict shows only beside the tree and the table that it is about.
function check(form, { run, present, basis }) {
  const box = form.elements.tree;
  const about = () => JSON.stringify([basis(), state.tree, state.lang]);
  box.value = state.tree;
  box.oninput = () => {
    state.tree = box.value;
    keep();
    present({});
  };
  if (verdict?.about === about()) present(verdict.result);
  return () => {
    const asked = about();
    run("check", { tree: { name: t("check.name"), text: state.tree } }, (result) => {
      verdict = { about: asked, result };
    });
  };
}

function exam(form, { run, present, basis }) {
  const inputs = [...form.querySelectorAll("input")];
  const menu = form.querySelector("#exams");

  function show() {
    for (const input of inputs) {
      const kept = state.exam[input.name];
      if (input.type === "checkbox") input.checked = kept?.includes(input.value);
      else input.value = kept ?? "";
    }
    const label = ({ result: { name, seed }, time }) =>
      t(Number.isInteger(seed) ? "exam.drawn" : "exam.own", {
        name,
        seed,
        time: new Date(time).toLocaleString(t("language.tag"), { dateStyle: "medium", timeStyle: "short" }),
      });
    menu.replaceChildren(...exams.map((kept) => new Option(label(kept))));
    menu.parentNode.hidden = !exams.length;
  }

  show();
  examsRecalled.then(() => {
    if (!form.isConnected) return;
    show();
    menu.selectedIndex = exams.findIndex((kept) => kept.basis === basis());
    if (menu.selectedIndex >= 0) menu.onchange();
  });
  menu.onchange = () => present(exams[menu.selectedIndex].result);
  form.oninput = () => {
    const values = new FormData(form);
    const entry = ({ name, type }) => [name, type === "checkbox" ? values.getAll(name) : values.get(name).trim()];
    state.exam = Object.fromEntries(inputs.map(entry).filter(([, value]) => value.length));
    keep();
  };
  return () => {
    const { formats = [], ...options } = state.exam;
    const from = basis();
    menu.selectedIndex = -1;
    run("exam", { formats, options: { ...state.options, ...options } }, async (result) => {
      // The seed goes into its box, so that setting the exam again gives the papers that she may have printed.
      if (Number.isInteger(result.seed)) state.exam.seed ??= String(result.seed);
      keep();
      if (!(await keepExam(from, result))) result.notices.push(plain(t("exam.not_kept")));
      show();
    });
  };
}

export const PANELS = { check, exam };
