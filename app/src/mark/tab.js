// The Mark tab: the files, the class, and what she hands in. tutor/browser/marking.py describes the work.
import { byId, download, filesOf, inTurn } from "../dom.js";
import { tried } from "../engine.js";
import { examName } from "../exam/tab.js";
import { optionField } from "../fields.js";
import { plain, showMessages } from "../messages.js";
import { state } from "../state.js";
import { keepWork, kept, recalled } from "../store.js";
import { t } from "../words.js";
import { showScript, standing } from "./script.js";

const PAUSE = 120; // ms of rest in typing, after which the class is marked
const squeezed = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");

// The zip of an exam that was set here, with the class list that it was set for.
export function filesOfExam({ folder, from }) {
  const name = from?.paper.roster;
  return [folder, ...(name ? [{ name, data: from.files[name] }] : [])];
}

export function mark(form, _, opened) {
  const [find, students, flagged, exams] = ["find", "students", "flagged", "to-mark"].map((id) =>
    form.querySelector(`#${id}`),
  );
  const ask = (task, more, quiet) =>
    tried(task, { lang: state.lang, ...(kept.marking && { work: kept.marking }), ...more }, quiet);
  const rows = () => kept.marking?.sheet.rows ?? [];
  let key; // each variant's questions
  let marked = {}; // by line
  let current; // the open student's `row` and script
  let timer;

  function showStudents() {
    const wanted = squeezed(find.value);
    const fits = (row) => squeezed(row.name + row.cells.join("|")).includes(wanted);
    const shown = rows().filter((row) => fits(row) && (!flagged.checked || marked[row.line]?.status === "review"));
    const words = (row) =>
      [row.name, key?.variants[1] && row.variant, standing(row, marked[row.line])].filter(Boolean).join(" · ");
    const { scrollTop } = students;
    students.replaceChildren(...shown.map((row) => new Option(words(row), row.line)));
    for (const option of students.options) option.className = marked[option.value]?.status ?? "";
    students.value = current?.row.line ?? "";
    students.scrollTop = scrollTop;
    const { source, columns } = kept.marking.sheet;
    const isListed = rows().some((row) => [row.name, ...row.cells].map(squeezed).includes(wanted));
    const canAdd = wanted && source !== "moodle" && columns.length && !isListed;
    Object.assign(byId("add-student"), { hidden: !canAdd, textContent: t("mark.add", { name: find.value.trim() }) });
  }

  const remark = inTurn(async () => {
    const work = kept.marking;
    if (!work) return;
    const result = await ask("mark", { line: current?.row.line ?? 0, with_key: !key }, Boolean(key));
    if (!form.isConnected || work !== kept.marking) return;
    key ??= result.key;
    marked = result.rows ?? {};
    showMessages("mark-fault", { fault: result.fault });
    showMessages("marked", { notices: result.notices });
    byId("class").hidden = !key;
    byId("marking-title").textContent = key?.title ?? "";
    showStudents();
    current?.showMarks(marked[current.row.line]);
  });

  async function changed() {
    kept.marking.edited = true;
    clearTimeout(timer);
    timer = setTimeout(remark, PAUSE);
    if (!(await keepWork("marking"))) showMessages("opened-files", { fault: plain(t("mark.not_kept")) });
  }

  function openStudent(line) {
    const row = rows().find((own) => own.line === Number(line));
    if (!row) return;
    const done = () => {
      find.value = "";
      showStudents();
      find.focus();
    };
    current = { row, ...showScript(byId("script"), { row, key, source: kept.marking.sheet.source, changed, done }) };
    current.showMarks(marked[line]);
    students.value = line;
    remark();
    return current;
  }

  function start() {
    [key, marked, current] = [undefined, {}, undefined];
    const work = kept.marking;
    byId("class").hidden = true;
    byId("script").replaceChildren();
    byId("gradebook").hidden = !work?.roster;
    exams.replaceChildren(
      new Option(t("mark.kept"), ""),
      ...kept.exams.map((exam, at) => new Option(examName(exam), at)),
    );
    exams.hidden = !kept.exams.length;
    if (!work) return;
    const names = ["pass_mark", "charge_once", ...(work.roster ? ["column"] : [])];
    byId("marking-options").replaceChildren(...names.map((name) => optionField(work.options, name)));
    remark();
  }

  async function open(files, more) {
    if (!files.length) return;
    const result = await ask("open_marking", { opened: files, ...more });
    if (!form.isConnected) return;
    if (result.replaces && kept.marking?.edited && !confirm(t("mark.replace_sure"))) return;
    showMessages("opened-files", result);
    if (!result.work) return;
    kept.marking = result.work;
    if (!(await keepWork("marking"))) showMessages("opened-files", { fault: plain(t("mark.not_kept")) });
    start();
  }

  function addStudent() {
    const { columns, name_column: named } = kept.marking.sheet;
    const [name, line] = [find.value.trim(), Math.max(1, ...rows().map((row) => row.line)) + 1];
    rows().push({
      line,
      name,
      cells: columns.map((heading) => (heading === named ? name : "")),
      variant: "",
      answers: {},
      marks: {},
    });
    changed();
    showStudents();
    openStudent(line).focus();
  }

  for (const input of form.querySelectorAll("[type=file]"))
    input.onchange = async () => open(await filesOf(input), { ...input.dataset });
  exams.onchange = () => {
    if (exams.value) open(filesOfExam(kept.exams[exams.value].result));
    exams.value = "";
  };
  find.oninput = flagged.onchange = showStudents;
  // Enter opens the one student who fits or, with nothing typed, the next. Among several, she picks in the list.
  find.onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key) || event.isComposing) return;
    event.preventDefault();
    const { options, selectedIndex } = students;
    const isNext = !find.value.trim() && event.key === "Enter";
    const script = openStudent(options[isNext ? selectedIndex + 1 : 0]?.value);
    if (script && event.key === "Enter" && (isNext || options.length === 1)) script.focus();
    else if (script) students.focus();
    else byId("add-student").focus();
  };
  students.onchange = () => openStudent(students.value);
  students.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    current?.focus();
  };
  byId("add-student").onclick = addStudent;
  byId("marking-options").oninput = changed;
  byId("clear-marking").onclick = () => byId("clear").click();
  for (const button of form.querySelectorAll("[data-marks]")) {
    button.onclick = async () => {
      const result = await ask("save_marks", { format: button.dataset.marks });
      if (result.file) download(result.file);
      showMessages("handed-in", result);
    };
  }
  recalled.then(() => {
    if (!form.isConnected) return;
    start();
    if (opened) open(opened);
  });
  return () => {};
}
