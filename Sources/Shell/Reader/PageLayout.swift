import Model
import Support
import Terminal
import TextTools

/// Where lines stand on a terminal of some width, and how they look.
struct PageLayout {
    private static let markGap: Int = 2

    let typesetter: Typesetter
    private let columns: Int
    private let width: Int
    private let margin: Int
    private let reorders: Bool
    private let markWidth: Int

    /// - Parameters:
    ///   - lastPage: Its mark is the widest.
    ///   - folds: Whether code and tables are made to fit the screen.
    init(columns: Int, settings: ReaderSettings, lastPage: Int = 1, folds: Bool = true, isCentred: Bool = true) {
        self.columns = columns
        reorders = settings.reorders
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
    func paint(_ line: PageText.Line, focus: ClosedRange<TextPoint>? = nil, shift: Int = 0) -> StyledText {
        let order = reorders ? Direction.visualOrder(of: line.glyphs.map(\.level)) : Array(line.glyphs.indices)
        var column = start(of: line) - (line.extent > columns ? shift : 0)
        var painted = StyledText()
        let mark = line.pageMark.map(Self.mark) ?? ""
        // The mark stands at the ragged end of the line: in the margin, or as near as it can.
        let markIndent = max(0, margin - Self.markGap - markWidth)
        if line.isRightToLeft && !mark.isEmpty && markIndent + mark.count < column {
            painted.append(.spaces(markIndent))
            painted.append(mark, .dim)
        }
        var run: (text: String, style: Style) = (.spaces(column - painted.width), [])
        for glyph in order.map({ line.glyphs[$0] }) {
            defer { column += glyph.width }
            guard column >= 0 else {
                run.text += String.spaces(column + glyph.width)
                continue
            }
            let style = Self.style(of: glyph, in: line.role, focus: focus)
            if style != run.style {
                painted.append(run.text, run.style)
                run = ("", style)
            }
            run.text.append(reorders ? glyph.character.drawn(atLevel: glyph.level) : glyph.character)
        }
        painted.append(run.text, run.style)
        let markStart = min(margin + width + Self.markGap + markWidth, columns) - mark.count
        if !line.isRightToLeft && !mark.isEmpty && column < markStart {
            painted.append(.spaces(markStart - max(0, column)))
            painted.append(mark, .dim)
        }
        return painted
    }

    /// A title or the like, cut to fit before it is put in order, so that it loses its end and not its start.
    func shown(_ text: String, within room: Int) -> String {
        reorders ? text.truncated(to: room).inVisualOrder : text.truncated(to: room)
    }

    private static func mark(ofPage page: Int) -> String { "p. \(page)" }

    /// Code and tables move into the margin only as far as they must.
    private func start(of line: PageText.Line) -> Int {
        if line.glyphs.isEmpty { return 0 }
        let left = max(0, min(margin, columns - line.extent))
        return line.isRightToLeft ? max(0, left + max(width, line.extent) - line.width) : left
    }

    private static func style(of glyph: PageText.Glyph, in role: PageText.Line.Role, focus: ClosedRange<TextPoint>?)
        -> Style
    {
        if let point = glyph.point, focus?.contains(point) == true { return [.cyan, .inverse] }
        if glyph.look.contains(.match) { return [.yellow, .inverse] }
        if glyph.look.contains(.aside) { return .dim }
        var style: Style = role == .heading ? .heading : glyph.look.contains(.code) ? .green : []
        if glyph.look.contains(.emphasis) { style.insert(.italic) }
        if glyph.look.contains(.strong) { style.insert(.bold) }
        if case .text = glyph.link?.destination { style.insert(.underline) }
        return style
    }
}
