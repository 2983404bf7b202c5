// One student's script: her variant's key, her answers, and the marks.
import { button, element } from "../dom.js";
import { field, labelled, menu } from "../fields.js";
import { t } from "../words.js";

const figure = (number) => String(Math.round(number * 100) / 100);

export function standing(row, marked) {
  if (!marked) return "";
  if (marked.status === "absent") return t(row.absent ? "mark.absent" : "mark.no_answers");
  return figure(marked.total) + (marked.status ? ` · ${t("mark.review")}` : "");
}

// `changed` is told of each keystroke, and `done` of Enter in the last answer. Returns what shows new marks.
export function showScript(box, { row, key, source, changed, done }) {
  const variant = () =>
    key.variants.find(({ id }) => id === row.variant) ?? (key.variants[1] ? undefined : key.variants[0]);
  const total = element("output");
  const notes = element("ul", { className: "messages" });
  const list = element("div", { className: "answers" });
  let latest;

  function edit(part, id, text) {
    if (text.trim()) row[part][id] = text;
    else delete row[part][id];
    if (part === "answers") delete row.accepted;
    changed();
  }

  // Enter in an empty answer says that it is right. It and the arrows move on, in the same column.
  function move(event, question, part) {
    const { key: pressed, target, shiftKey, isComposing } = event;
    const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[pressed];
    if (!step || shiftKey || isComposing || (pressed !== "Enter" && target.value.includes("\n"))) return;
    event.preventDefault();
    if (pressed === "Enter" && part === "answers" && !target.value && !target.readOnly && variant()) {
      target.value = question.right;
      edit(part, question.id, target.value);
    }
    const column = [...list.querySelectorAll(`[data-part=${part}]`)];
    const next = column[column.indexOf(target) + step];
    if (next) next.select();
    next?.focus();
    if (!next && pressed === "Enter") done();
  }

  function cell(question, part) {
    const tall = part === "answers" && question.by_hand;
    const control = element(tall ? "textarea" : "input", {
      value: row[part][question.id] ?? "",
      ariaLabel: t(`mark.${part}_of`, { n: question.label }),
      readOnly: part === "answers" && source !== "answers",
      autocomplete: "off",
      spellcheck: false,
      oninput: () => edit(part, question.id, control.value),
      onkeydown: (event) => move(event, question, part),
    });
    if (tall) Object.assign(control, { rows: control.value.split("\n").length, placeholder: t("mark.by_hand") });
    Object.assign(control.dataset, { part, id: question.id });
    return control;
  }

  function line(question) {
    const about = element(
      "span",
      { className: "about" },
      element("b", {}, question.label),
      " ",
      variant() ? question.asks : "",
    );
    const right = element("span", { className: "key" }, variant() ? question.answer : "");
    const mark = element("span", { className: "mark" }, cell(question, "marks"), ` / ${figure(question.marks)}`);
    return element("div", {}, about, right, source === "marks" ? element("span") : cell(question, "answers"), mark);
  }

  function showQuestions() {
    const heads = ["question", "key", "answer", "mark"].map((name) => element("span", {}, t(`mark.column.${name}`)));
    list.replaceChildren(
      element("div", { className: "heads" }, ...heads),
      ...(variant() ?? key.variants[0]).questions.map(line),
    );
  }

  function focusFirst() {
    const first = list.querySelector("input, textarea");
    first.select();
    first.focus();
  }

  const paper = menu([["", "…"], ...key.variants.map(({ id }) => [id, id])], row.variant, {
    disabled: Boolean(row.locked),
  });
  paper.onchange = () => {
    row.variant = paper.value;
    delete row.accepted;
    showQuestions();
    changed();
  };
  paper.onkeydown = (event) => {
    if (event.key !== "Enter" || !variant()) return;
    event.preventDefault();
    focusFirst();
  };
  const absent = element("input", { type: "checkbox", checked: Boolean(row.absent) });
  absent.onchange = () => {
    row.absent = absent.checked;
    changed();
  };
  const accept = button(t("mark.accept"), () => {
    row.accepted = Object.fromEntries(Object.entries(latest.earned).filter(([id]) => !(id in row.marks)));
    changed();
    done();
  });
  const comment = field(row, "comment", { label: t("mark.comment"), type: "paragraphs" });
  comment.addEventListener("input", changed);

  showQuestions();
  box.replaceChildren(
    element("div", { className: "row" }, element("h2", {}, row.name), total),
    element(
      "div",
      { className: "row" },
      key.variants[1] || !variant() ? labelled(t("mark.variant"), paper, "row") : "",
      element("label", { className: "switch" }, absent, " ", t("mark.absent")),
    ),
    list,
    notes,
    accept,
    element("div", { className: "fields" }, comment),
  );

  function showMarks(marked) {
    latest = marked;
    const reviews = marked?.reviews ?? [];
    total.value = standing(row, marked);
    for (const input of list.querySelectorAll("[data-part=marks]")) {
      const earned = marked?.earned[input.dataset.id];
      input.placeholder = earned === undefined ? "" : figure(earned);
      input.closest("div").className = reviews.some(({ questions }) => questions.includes(input.dataset.id))
        ? "review"
        : "";
    }
    const said = reviews.reduce((text, review) => text.replace(review.text, ""), marked?.feedback ?? "").trim();
    notes.replaceChildren(
      ...reviews.map(({ text }) => element("li", { className: "review" }, text)),
      said && element("li", {}, said),
    );
    // An answer that has no mark is settled only by giving one.
    accept.hidden =
      !reviews.some(({ questions }) => questions.every((id) => id in marked.earned)) ||
      !Object.keys(marked.earned).length;
  }

  return { showMarks, focus: () => (variant() || paper.disabled ? focusFirst() : paper.focus()) };
}
