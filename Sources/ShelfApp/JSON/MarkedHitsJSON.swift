import Model
import Search
import Support

extension SearchPage {
    private static let passageWidth: Int = 240

    /// That of `search`, with the words to mark in each hit, and whether more follow.
    package var markedJSON: JSON {
        guard case .hits(let found) = rows else { return json }
        return found.json { hit, isNear in
            // A near hit's function words are left alone, since an `a` would mark every word that begins with one.
            let names: Highlighter = Highlighter((isNear ? [] : found.query.wantedTexts) + hit.terms, isForNames: true)
            func marked(_ name: String) -> JSON { Self.pieces(of: name, marks: names.ranges(in: name)) }
            let passage: Snippet? = hit.sentence?.fitted(to: Self.passageWidth)
            let tags: [String] = hit.item.tags.filter { !names.matches(in: $0).isEmpty }
            let parts: JSON = [
                "title": marked(hit.item.title), "credits": marked(hit.item.creators.isEmpty ? "" : hit.item.credits),
                "tags": marked(tags.joined(separator: ", ")),
                "passage": Self.pieces(of: passage?.text ?? "", marks: passage?.marks ?? []),
            ]
            return ["marked": parts]
        }.adding(["more": JSON(hasMore), "advice": JSON(found.advice)])
    }

    /// The text, cut so that every second piece is a match. Offsets would depend on the client's encoding.
    private static func pieces(of text: String, marks: [Range<Int>]) -> JSON {
        let bytes: [UInt8] = Array(text.utf8)
        var start: Int = 0
        let ends: [Int] = marks.flatMap { [$0.lowerBound, $0.upperBound] } + [bytes.count]
        return JSON(
            ends.map { end -> String in
                let piece: Range<Int> = start..<end.clamped(to: start...bytes.count)
                start = piece.upperBound
                return String(decoding: bytes[piece], as: UTF8.self)
            })
    }
}
