import Model
import Support
import Terminal
import TextTools

/// Where lines stand on a terminal of some width, and how they look.
struct PageLayout {
    private static let markGap: Int = 2

    let typesetter: Typesetter
    private let columns: Int
    /// Of prose, and of what is left free before it.
    let width: Int
    let margin: Int
    private let settings: ReaderSettings
    private let markWidth: Int

    /// - Parameters:
    ///   - lastPage: Its mark is the widest.
    ///   - folds: Whether code and tables are made to fit the screen.
    init(columns: Int, settings: ReaderSettings, lastPage: Int = 1, folds: Bool = true, isCentred: Bool = true) {
        self.columns = columns
        self.settings = settings
        width = min(settings.width, columns - (columns >= 60 ? 4 : columns >= 40 ? 2 : 1))
        margin = min((columns - width) / 2, isCentred ? .max : 2)
        markWidth = Self.mark(ofPage: lastPage).count
        typesetter = Typesetter(
            width: width, room: folds ? columns : .max, margin: margin,
            markRoom: max(0, Self.markGap + markWidth - margin))
    }

    /// - Parameters:
    ///   - focus: The link or match that the cursor is on.
    ///   - shift: Columns to leave out on the left of code and tables.
    func paint(
        _ line: PageText.Line, focus: ClosedRange<TextPoint>? = nil, shift: Int = 0, overlay: Overlay = Overlay()
    ) -> StyledText {
        var column = start(of: line) - (line.extent > columns ? shift : 0)
        let marks: Overlay.Marks = overlay.marks(on: line)
        // The margin in which the line begins. A terminal that reorders would carry off what stood there.
        let room: Int = line.isRightToLeft ? (settings.reorders ? columns - column - line.width : 0) : column
        let labels: [Int: Character] = Self.places(for: marks.labels, in: line, hasMargin: room > 0)
        let gutter: StyledText = Self.gutter(sign: marks.sign, label: labels[-1], room: room, of: line)
        var painted = StyledText()
        let mark = line.pageMark.map(Self.mark) ?? ""
        // The mark stands at the ragged end of the line: in the margin, or as near as it can.
        let markIndent = max(0, margin - Self.markGap - markWidth)
        if line.isRightToLeft && !mark.isEmpty && markIndent + mark.count < column {
            painted.append(.spaces(markIndent))
            painted.append(mark, .dim)
        }
        if !line.isRightToLeft && !gutter.isEmpty { painted = "\(String.spaces(column - gutter.width))\(gutter)" }
        var run: (text: String, style: Style) = (.spaces(column - painted.width), [])
        for index in order(of: line) {
            let glyph: PageText.Glyph = line.glyphs[index]
            defer { column += glyph.width }
            guard column >= 0 else {
                run.text += String.spaces(column + glyph.width)
                continue
            }
            var style = Self.style(
                of: glyph, in: line.role, focus: focus, under: marks.styles[index],
                showsMatches: overlay.selected.isEmpty)
            if labels[index] != nil { style = .label }
            if style != run.style {
                painted.append(run.text, run.style)
                run = ("", style)
            }
            if let label = labels[index] {
                run.text += String(label).padded(to: glyph.width)
            } else {
                run.text.append(settings.reorders ? glyph.character.drawn(atLevel: glyph.level) : glyph.character)
            }
        }
        painted.append(run.text, run.style)
        if line.isRightToLeft { painted.append(gutter) }
        if room <= 0, marks.hasNote, let sign = marks.sign, column < columns {
            painted.append(sign)
            column += 1
        }
        let markStart = min(margin + width + Self.markGap + markWidth, columns) - mark.count
        if !line.isRightToLeft && !mark.isEmpty && column < markStart {
            painted.append(.spaces(markStart - max(0, column)))
            painted.append(mark, .dim)
        }
        return painted
    }

    /// Each over the start of its word. Nil if they have room in the line itself.
    func labelRow(over line: PageText.Line, overlay: Overlay) -> StyledText? {
        let labels: [Int: Character] = overlay.marks(on: line).labels
        guard Self.places(for: labels, in: line, hasMargin: true).keys.contains(where: { labels[$0] != nil }) else {
            return nil
        }
        var row = StyledText()
        var column: Int = start(of: line)
        for index in order(of: line) {
            if let label = labels[index] { row.append("\(String.spaces(column - row.width))\(String(label), .label)") }
            column += line.glyphs[index].width
        }
        return row
    }

    func shown(_ text: String, within room: Int) -> String { settings.shown(text, within: room) }

    private static func mark(ofPage page: Int) -> String { "p. \(page)" }

    private func order(of line: PageText.Line) -> [Int] {
        settings.reorders ? Direction.visualOrder(of: line.glyphs.map(\.level)) : Array(line.glyphs.indices)
    }

    /// Code and tables move into the margin only as far as they must.
    private func start(of line: PageText.Line) -> Int {
        if line.glyphs.isEmpty { return 0 }
        let left = max(0, min(margin, columns - line.extent))
        return line.isRightToLeft ? max(0, left + max(width, line.extent) - line.width) : left
    }

    /// A label takes the place of the space or sign before its word, so that the word can still be read. The margin is -1.
    private static func places(for labels: [Int: Character], in line: PageText.Line, hasMargin: Bool)
        -> [Int: Character]
    {
        var places: [Int: Character] = [:]
        for (index, label) in labels {
            let before: Character? = line.glyphs[safe: index - 1]?.character
            let isFree: Bool = before.map { !$0.isLetter && !$0.isNumber && labels[index - 1] == nil } ?? hasMargin
            places[isFree ? index - 1 : index] = label
        }
        return places
    }

    /// The two columns beside the start of a line, as far as there is room.
    private static func gutter(sign: StyledText?, label: Character?, room: Int, of line: PageText.Line) -> StyledText {
        guard room > 0, sign != nil || label != nil else { return "" }
        let key: StyledText? = label.map { StyledText(String($0), .label) }
        guard room > 1, let sign else { return key ?? sign ?? "" }
        return line.isRightToLeft ? "\(key ?? " ")\(sign)" : "\(sign)\(key ?? " ")"
    }

    /// - Parameter cover: The style of the highlight or selection that the glyph is in.
    private static func style(
        of glyph: PageText.Glyph, in role: PageText.Line.Role, focus: ClosedRange<TextPoint>?, under cover: Style?,
        showsMatches: Bool
    ) -> Style {
        let stress: Style = cover == nil ? [] : .underline
        if showsMatches, let point = glyph.point, focus?.contains(point) == true { return [.cyan, .inverse, stress] }
        if showsMatches && glyph.look.contains(.match) { return [.yellow, .inverse, stress] }
        if glyph.look.contains(.aside) { return .dim }
        var style: Style = role == .heading ? .heading : glyph.look.contains(.code) ? .green : []
        if glyph.look.contains(.emphasis) { style.insert(.italic) }
        if glyph.look.contains(.strong) { style.insert(.bold) }
        if case .text = glyph.link?.destination { style.insert(.underline) }
        return cover?.union(style.intersection([.bold, .italic])) ?? style
    }
}
