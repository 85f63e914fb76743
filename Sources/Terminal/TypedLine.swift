import TextTools

/// A line that is being typed on a full screen, where readline cannot be used.
package struct TypedLine {
    /// In characters.
    package static let longest: Int = 4000

    private var characters: [Character]
    private var cursor: Int

    package init(_ text: String = "") {
        characters = Array(text.prefix(Self.longest))
        cursor = characters.count
    }

    package var text: String { String(characters) }

    /// With something at the cursor that a line cannot hold.
    package func text(inserting more: String) -> String {
        String(characters[..<cursor]) + more + String(characters[cursor...])
    }

    /// Keys that do not edit a line change nothing.
    package mutating func take(_ key: Key) {
        switch key {
        case .character(let character): insert(String(character))
        case .paste(let text): insert(text.singleLine)
        case .left, .control("b"): cursor = max(0, cursor - 1)
        case .right, .control("f"): cursor = min(characters.count, cursor + 1)
        case .home, .control("a"): cursor = 0
        case .end, .control("e"): cursor = characters.count
        case .backspace: erase(back: min(1, cursor))
        case .delete, .control("d"): if cursor < characters.count { characters.remove(at: cursor) }
        case .control("u"): erase(back: cursor)
        case .control("k"): characters.removeSubrange(cursor...)
        case .control("w"):
            let kept = characters[..<cursor].reversed().drop { $0 == " " }.drop { $0 != " " }
            erase(back: cursor - kept.count)
        default: break
        }
    }

    /// With the cursor, and without its start if that is what it takes to show the cursor.
    package func shown(within width: Int) -> StyledText {
        let atCursor: String = characters[cursor...].first.map { String($0) } ?? " "
        var start: Int = cursor
        var room: Int = width - atCursor.displayWidth - 1
        while start > 0, case let needed = characters[start - 1].displayWidth, needed <= room {
            room -= needed
            start -= 1
        }
        let before: String = (start > 0 ? "…" : "") + String(characters[start..<cursor])
        let line: StyledText = "\(before)\(atCursor, .inverse)\(String(characters.dropFirst(cursor + 1)))"
        return line.truncated(to: width)
    }

    private mutating func insert(_ text: String) {
        guard characters.count < Self.longest else { return }
        // An accent joins the letter before it.
        let before: [Character] = Array(String(characters[..<cursor]) + text.prefix(Self.longest - characters.count))
        characters.replaceSubrange(..<cursor, with: before)
        cursor = before.count
    }

    private mutating func erase(back count: Int) {
        characters.removeSubrange(cursor - count..<cursor)
        cursor -= count
    }
}
