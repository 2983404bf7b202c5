// The Exam tab: her paper, a preview of it, and the exams that she has set.
import { download, filesOf, inTurn } from "../dom.js";
import { tried } from "../engine.js";
import { plain, showMessages } from "../messages.js";
import { blankPaper, keep, paperText, state } from "../state.js";
import { keepExam, keepWork, kept, recalled } from "../store.js";
import { request, settled } from "../table.js";
import { t } from "../words.js";
import { editor } from "./editor.js";

const PAUSE = 700; // ms of rest in typing, after which the preview is made
const undone = []; // the paper before each change of its shape
addEventListener("cleared", () => undone.splice(0));

export function examName({ result: { name, seed }, time }) {
  const when = new Date(time).toLocaleString(t("language.tag"), { dateStyle: "medium", timeStyle: "short" });
  return t(Number.isInteger(seed) ? "exam.drawn" : "exam.own", { name, seed, time: when });
}

function asked() {
  const text = JSON.stringify(state.paper);
  const files = Object.entries(kept.files).filter(([name]) => text.includes(JSON.stringify(name)));
  return structuredClone(request({ paper: state.paper, files: Object.fromEntries(files) }));
}

export function exam(form, { run, present, basis }, opened) {
  const [box, menu, undo] = ["#paper", "#exams", "#undo"].map((id) => form.querySelector(id));
  const whole = () => basis() + paperText(state.paper);
  const keyed = (key) => box.querySelector(`[data-key="${CSS.escape(key)}"]`);
  let edition = 0;
  let timer;

  function show() {
    const open = [...box.querySelectorAll("details[open]")].map(({ dataset }) => dataset.key);
    box.replaceChildren(...editor(state.paper, reshape));
    for (const key of open) keyed(key)?.setAttribute("open", "");
    undo.hidden = !undone.length;
  }

  function showExams() {
    menu.replaceChildren(...kept.exams.map((own) => new Option(examName(own))));
    menu.parentNode.hidden = !kept.exams.length;
    menu.selectedIndex = kept.exams.findIndex((own) => own.basis === whole());
  }

  function reshape(change, key = "") {
    undone.push(structuredClone(state.paper));
    change();
    show();
    const target = keyed(key);
    (target?.matches("fieldset") ? target.querySelector("select, input") : target)?.focus();
    edited(0);
  }

  // The seed goes into its box, so that setting the exam gives the papers that she has seen, or may have printed.
  function keepSeed({ seed }) {
    if (!Number.isInteger(seed) || "seed" in state.paper) return;
    state.paper.seed = seed;
    keyed("seed").value = seed;
    keep();
  }

  function showFault(result) {
    for (const old of box.querySelectorAll(".faulty")) old.classList.remove("faulty");
    let key = result.fault?.key?.replaceAll("_", "-") ?? "";
    while (key && !keyed(key)) key = key.replace(/(\[\d+\]|\.?[^.[\]]+)$/, "");
    const field = key && keyed(key);
    if (!field) return;
    field.classList.add("faulty");
    result.fault.field = field;
  }

  const preview = inTurn(async () => {
    const mine = edition;
    await settled();
    if (timer === undefined) return;
    const result = await tried("preview", asked(), true);
    if (mine !== edition || !form.isConnected) return;
    if (document.activeElement !== keyed("seed")) keepSeed(result);
    showFault(result);
    if (result.html) result.notices.push(plain(t("exam.preview")));
    present(result, { beside: true });
  });

  function stopPreview() {
    edition += 1;
    clearTimeout(timer);
    timer = undefined;
  }

  function edited(pause) {
    keep();
    stopPreview();
    menu.selectedIndex = -1;
    timer = setTimeout(preview, pause);
  }

  async function open(files) {
    const result = await tried("open_paper", { lang: state.lang, opened: files });
    if (result.fault) return present(result);
    Object.assign(kept.files, result.files);
    keepWork("files");
    reshape(() => Object.assign(state, { paper: result.paper ?? state.paper }));
  }

  box.addEventListener("input", () => edited(PAUSE));
  menu.onchange = () => {
    stopPreview();
    present(kept.exams[menu.selectedIndex].result, { beside: true });
  };
  undo.onclick = () => {
    state.paper = undone.pop();
    show();
    edited(0);
  };
  form.querySelector("#new-paper").onclick = () => reshape(() => Object.assign(state, { paper: blankPaper() }));
  form.querySelector("#open-paper").onchange = async ({ target }) => open(await filesOf(target));
  form.querySelector("#save-paper").onclick = async () => {
    await settled();
    const result = await tried("save_paper", asked());
    if (result.file) download(result.file);
    else showMessages("outcome", result);
  };
  for (const tick of form.querySelectorAll("[name=formats]")) {
    tick.checked = state.formats.includes(tick.value);
    tick.onchange = () => {
      state.formats = new FormData(form).getAll("formats");
      keep();
    };
  }
  recalled.then(() => {
    if (!form.isConnected) return;
    show();
    showExams();
    if (opened) open(opened);
    else if (menu.selectedIndex >= 0) menu.onchange();
    else edited(0);
  });

  return async () => {
    stopPreview();
    await settled();
    const [from, mine] = [asked(), edition];
    const outcome = await run("exam", { ...from, formats: state.formats }, async (result) => {
      const isCurrent = mine === edition;
      if (isCurrent) keepSeed(result);
      if (Number.isInteger(result.seed)) from.paper.seed = result.seed;
      if (!(await keepExam(isCurrent ? whole() : "", Object.assign(result, { from }))))
        result.notices.push(plain(t("exam.not_kept")));
      showExams();
    });
    showFault(outcome);
    if (outcome.fault && form.isConnected) present(outcome);
  };
}
