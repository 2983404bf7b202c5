// The look of a PDF. The document that follows calls the functions defined here.

#let soft = rgb("4d5966")
#let rule = rgb("c4cbd4")

// The first that is installed is used. After them, any font that has the glyph will do.
#let chinese = (
  "Noto Serif CJK SC", "Source Han Serif SC", "Songti SC", "Noto Sans CJK SC", "Source Han Sans SC",
  "PingFang SC", "Microsoft YaHei", "SimSun", "WenQuanYi Micro Hei",
)

// `fonts` are the families from --font.
#let sheet(title: "", lang: "en", fonts: (), body) = {
  // Chinese takes its quotation marks from the Chinese font, where they are full-width.
  let latin = if lang == "zh" { (name: "New Computer Modern", covers: "latin-in-cjk") } else { "New Computer Modern" }
  let greek = (name: "Libertinus Serif", covers: regex("\\p{Greek}")) // whose α is not mistaken for an a
  let signs = (name: "New Computer Modern Math", covers: regex("[\u{2190}-\u{22ff}]"))
  set document(title: title)
  set page(paper: "a4", margin: (x: 20mm, top: 20mm, bottom: 24mm), numbering: "1")
  set text(font: (..fonts, greek, latin, signs, ..chinese, "Libertinus Serif"), size: 10.5pt, lang: lang)
  set text(top-edge: 0.75em, bottom-edge: -0.2em)
  set par(leading: if lang == "zh" { 0.6em } else { 0.45em }, spacing: 0.9em)
  set list(indent: 0.5em, spacing: 0.65em)
  set enum(indent: 0.5em, spacing: 0.65em)
  show math.equation: set text(font: ("New Computer Modern Math", ..fonts, ..chinese))
  show math.equation.where(block: true): set align(left)
  show math.equation.where(block: true): set par(leading: 0.7em)
  show heading: set block(above: 1.4em, below: 0.7em)
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 2): set text(size: 13pt)
  show heading.where(level: 2): set block(width: 100%, inset: (bottom: 0.3em), stroke: (bottom: 0.6pt + rule))
  show heading.where(level: 3): set text(size: 11pt)
  body
}

// Shrinks what is wider than the page.
#let fitted(body) = layout(room => {
  let size = measure(body)
  if size.width <= room.width { return body }
  scale(room.width / size.width * 100%, reflow: true, box(width: size.width, body))
})

#let running = text.with(size: 9pt, fill: soft)
// The page's settings for a 密封线. It runs up the inner margin, with the student's blanks on the front of each sheet.
#let sealed(fields, warning) = (
  margin: (inside: 28mm, outside: 12mm, top: 20mm, bottom: 24mm),
  background: context {
    let front = calc.odd(counter(page).get().first())
    let dashes = box(width: 1fr, line(length: 100%, stroke: (thickness: 0.5pt, dash: "dashed")), baseline: -0.3em)
    let strip = block(width: 257mm, stack(spacing: 4mm, if front { fields } else { hide(fields) }, [#dashes #warning #dashes]))
    place(horizon + if front { left } else { right }, dx: if front { 11mm } else { -11mm },
      rotate(if front { -90deg } else { 90deg }, reflow: true, text(size: 10pt, align(center, strip))))
  },
)
#let code = text.with(font: "DejaVu Sans Mono", size: 0.85em)
#let lead-in = block.with(sticky: true)
#let formula = block.with(inset: (left: 1.2em, y: 0.15em), breakable: false)
#let wide-formula(body) = formula(fitted(body))

#let note(body) = block(
  inset: (left: 0.8em, y: 0.2em),
  stroke: (left: 1.5pt + rule),
  text(size: 9.5pt, fill: soft, body),
)

#let ruled(size: 9.5pt, header: (), breakable: true, grid: false, ..cells) = block(breakable: breakable, above: 1em, below: 1.1em, {
  set text(size: size)
  set par(leading: 0.35em)
  table(
    inset: (x: 0.55em, y: if grid { 0.8em } else { 0.38em }),
    stroke: if grid { 0.5pt } else { (_, y) => (top: if y == 0 { 0.8pt } else if y > 1 { 0.3pt + rule }, bottom: if y == 0 { 0.5pt }) },
    table.header(..header.map(cell => table.cell(align(bottom, strong(cell))))),
    ..cells,
    table.hline(stroke: if grid { 0.5pt } else { 0.8pt }),
  )
})

#let tree(caption, picture) = block(breakable: false, width: 100%, above: 1.1em, below: 1.1em, {
  block(text(size: 9.5pt, fill: soft, caption))
  fitted(align(center, picture))
})

// `y` is the baseline. The box is wide enough that no label wraps.
#let tree-label(x, y, centred, body) = place(top + left, dx: if centred { x - 300pt } else { x }, dy: y, {
  set text(top-edge: "baseline", bottom-edge: "baseline")
  block(width: 600pt, align(if centred { center } else { left }, body))
})

#let answer-box(lines) = rect(width: 100%, height: lines * 21pt, stroke: 0.5pt + soft)

// Each part clings to the next. Unlike one unbreakable block, this cannot run off the page.
#let together(..parts) = for (index, part) in parts.pos().enumerate() {
  block(part, width: 100%, sticky: index + 1 < parts.pos().len(), above: if index == 0 { 1.6em } else { auto })
}
