import Support
import TextTools

extension Sheet {
    /// From a hidden text layer, which is a tree of zones: page, column, region, paragraph, line and word.
    /// It may skip any of them, and stop at any.
    init(layer: DjVuExpression, label: String?) { self.init(scanned: layer.lines, in: layer.area, label: label) }
}

extension PrintedText {
    /// - Parameter size: Of the page in pixels, before it is rotated.
    init(layer: DjVuExpression, size: (width: Double, height: Double)) {
        self = ScanLayout(layer.lines, in: layer.area)
            .printed(on: Box(left: 0, top: -size.height, right: size.width, bottom: 0))
    }
}

extension DjVuExpression {
    fileprivate var area: Box {
        let edges = elements.dropFirst().prefix(4).compactMap(\.number).map { Double($0.clamped(to: 0...100_000)) }
        return Box(
            left: edges[safe: 0] ?? 0, top: -(edges[safe: 3] ?? 0), right: edges[safe: 2] ?? 0,
            bottom: -(edges[safe: 1] ?? 0))
    }

    fileprivate var lines: [[PlacedWord]] {
        let edges = elements.dropFirst().prefix(4).compactMap(\.number)
        guard edges.count == 4 else { return [] }
        let content = elements.dropFirst(5)
        if let text = content.first?.text {
            // DjVu measures from the bottom. Lines that have no zones of their own share this one's height.
            let rows = text.unicodeScalars.split { "\n\u{B}\u{1D}\u{1F}".unicodeScalars.contains($0) }.map {
                String($0)
            }
            let longest = max(1, rows.map(\.count).max() ?? 0)
            let width = edges[2] - edges[0]
            let height = edges[3] - edges[1]
            let step = rows.count > 1 ? min(height / rows.count, width * 5 / 2 / longest) : height
            return rows.enumerated().compactMap { row, text in
                let top = row * step - edges[3]
                return PlacedWord(
                    text, left: edges[0], top: top, right: edges[0] + width * text.count / longest,
                    bottom: top + (rows.count > 1 ? step * 3 / 4 : step)
                ).map { [$0] }
            }
        }
        let parts = content.flatMap(\.lines)
        if name == "line" { return [Array(parts.joined())] }
        guard content.allSatisfy({ $0.name == "word" }) else { return parts }
        return parts.joined().reduce(into: []) { lines, word in
            if lines.last?.last?.box.isLevel(with: word.box) != true { lines.append([]) }
            lines[lines.count - 1].append(word)
        }
    }
}
