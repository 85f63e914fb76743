import Database
import Model
import Support

/// Where annotations were last found. That can be worked out again, so no step records it.
extension Library {
    /// By the annotation's id. One that was looked for in vain is there with nil.
    /// - Parameter edition: Names the text that they must have been looked for in.
    package func anchors(of book: Int, in format: FileFormat, edition: String) throws -> [Int: Anchor?] {
        let rows: [(Int, Anchor?)] = try database.rows(
            """
            SELECT id, points, printed, section FROM annotation CROSS JOIN anchor ON anchor.annotation = annotation.id
            WHERE item = \(book) AND anchor.format = \(format.name) AND edition = \(edition)
            """
        ) { row in
            let points: [TextPoint] = Self.points(in: row.text(1))
            let stretches: [Range<TextPoint>] = stride(from: 1, to: points.count, by: 2).map {
                points[$0 - 1]..<max(points[$0 - 1], points[$0])
            }
            let anchor: Anchor? = points.first.map {
                Anchor(
                    format: format, start: $0, stretches: stretches,
                    printedPages: row.text(2).split(separator: "\n").map(String.init), section: row.optionalText(3))
            }
            return (row.int(0), anchor)
        }
        return Dictionary(rows) { first, _ in first }
    }

    /// Does nothing while the library is busy or cannot be changed.
    package func keep(anchors: [Int: Anchor?], in format: FileFormat, edition: String) throws {
        guard !anchors.isEmpty, canBeChanged else { return }
        _ = try writeIfFree {
            for (id, anchor) in anchors.sorted(by: { $0.key < $1.key }) {
                let ends: [TextPoint] = anchor?.stretches.flatMap { [$0.lowerBound, $0.upperBound] } ?? []
                let points: [TextPoint] = ends.nonEmpty ?? anchor.map { [$0.start] } ?? []
                try database.run(
                    """
                    INSERT OR REPLACE INTO anchor (annotation, format, edition, points, printed, section)
                    SELECT id, \(format.name), \(edition),
                        \(points.map { "\($0.page) \($0.offset)" }.joined(separator: " ")), \(anchor?.printedPages.joined(separator: "\n")),
                        \(anchor?.section)
                    FROM annotation WHERE id = \(id)
                    """)
            }
        }
    }

    private static func points(in text: String) -> [TextPoint] {
        let numbers: [Int] = text.split(separator: " ").compactMap { Int($0) }
        return stride(from: 1, to: numbers.count, by: 2).map { TextPoint(page: numbers[$0 - 1], offset: numbers[$0]) }
    }
}
