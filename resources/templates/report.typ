// Sets the report that engine/export/formats/pdf.py describes. The data arrives as strings, which Typst
// never reads as markup.
#let report = json(bytes(sys.inputs.report))
#let (ink, accent, muted) = (rgb("1c2530"), rgb("0b4f8a"), rgb("4a5563"))

#set document(title: report.title)
#set page(
  width: report.page.width * 1mm,
  height: report.page.height * 1mm,
  margin: report.page.margin * 1mm,
  footer: context text(8pt, muted)[Fourfold report #h(1fr) #counter(page).display("1 / 1", both: true)],
)
#set text(font: report.fonts, size: 9.5pt, fill: ink, lang: "en", region: "gb", hyphenate: false)
#set text(ligatures: false, features: (calt: 0))
#set par(leading: 0.65em, spacing: 1.1em)
#show heading.where(level: 1): set text(14pt, accent)
#show heading.where(level: 1): set block(above: 20pt, below: 10pt)
#show heading.where(level: 2): set text(11pt)
#show heading.where(level: 2): set block(above: 16pt, below: 8pt)
#show heading.where(level: 3): set block(above: 14pt, below: 8pt)

// A name or a checksum too long for its line may break anywhere.
#let breaking(longest, body) = {
  show regex("\S{" + str(longest) + ",}"): word => word.text.clusters().map(box).join()
  body
}

#let words(item) = {
  if item.lead != "" { strong(item.lead) + " " }
  breaking(70, item.text)
}

#let caption(item) = text(8.5pt, par(leading: 0.55em, words(item)))

#let part(item) = {
  let cell(each) = table.cell(
    colspan: each.span,
    breakable: false,
    breaking(24, if each.strong { strong(each.text) } else { each.text }),
  )
  // As a header, the name of a group of rows is never left alone at the foot of a page.
  let headed(each) = if each.span > 1 { table.header(level: 2, repeat: false, cell(each)) } else { cell(each) }
  let footnote(note) = table.cell(colspan: item.widths.len(), align: left, text(7.5pt, muted, note))
  let ending = calc.max(0, item.rows.len() - 3)
  set text(item.size * 1pt, number-width: "tabular")
  set par(leading: 0.45em)
  table(
    columns: item.widths.map(width => width * 1pt),
    align: (x, y) => (if x < item.text_columns { left } else { right }) + (if y == 0 { bottom } else { top }),
    inset: (x: report.padding * 1em, y: 3.6pt),
    stroke: none,
    table.header(table.hline(stroke: 0.9pt), ..item.header.map(name => breaking(24, strong(name))), table.hline(stroke: 0.5pt)),
    ..item.rows.slice(0, ending).flatten().map(headed),
    // As a footer the last rows and the footnotes stay together, so that none is alone on a page.
    table.footer(
      repeat: false,
      ..item.rows.slice(ending).flatten().map(cell),
      table.hline(stroke: 0.9pt),
      ..item.footnotes.map(footnote),
    ),
  )
}

#block(below: 10pt, text(19pt, weight: "bold", breaking(36, report.title)))
#text(muted, breaking(70, report.subtitle))

#for item in report.blocks {
  if item.kind == "heading" {
    heading(level: item.level, item.text)
  } else if item.kind == "paragraph" {
    block(sticky: item.sticky, par(words(item)))
  } else if item.kind == "items" and item.numbered {
    text(8.5pt, enum(spacing: 0.8em, ..item.items.map(words)))
  } else if item.kind == "items" {
    list(spacing: 0.9em, ..item.items.map(words))
  } else if item.kind == "command" {
    block(fill: luma(245), inset: 8pt, radius: 2pt, width: 100%, text(
      8pt,
      font: "DejaVu Sans Mono",
      // A break after one of its hyphens would split an option.
      item.text.split(" ").map(word => if word.len() < 70 { box(word) } else { breaking(70, word) }).join(" "),
    ))
  } else if item.kind == "figure" {
    block(breakable: false, width: 100%, above: 14pt, below: 16pt, {
      block(width: 100%, below: 7pt, align(center, image(item.file, width: item.width * 1mm, alt: item.lead)))
      caption(item)
    })
  } else if item.kind == "table" {
    block(breakable: item.breakable, width: 100%, above: 16pt, below: 16pt, {
      block(sticky: true, below: 7pt, caption(item))
      part(item)
    })
  }
}
