import TextTools

extension Navigation {
    /// With each entry at the heading that has its words, for a file whose contents name only pages.
    /// - Parameter text: Gives a page's text, if it is at hand.
    package func placedAtHeadings(in text: (Int) throws -> PageText?) rethrows -> Navigation {
        var page: (number: Int, text: PageText?) = (0, nil)
        /// The block of the last entry that was found on that page.
        var above: Int?
        let placed: [OutlineEntry] = try outline.map { entry in
            guard let number = entry.page else { return entry }
            if number != page.number { (page, above) = ((number, try text(number)), nil) }
            let found: Int? =
                page.text?.block(headed: entry.title) ?? page.text?.block(defining: entry.title, after: above)
            // An entry that was not found cannot come before the one above it.
            let block: Int = found.flatMap { $0 > 0 ? $0 : nil } ?? above ?? entry.block
            if found != nil { above = block }
            return OutlineEntry(title: entry.title, page: number, block: block, depth: entry.depth)
        }
        return Navigation(outline: placed, printedPages: printedPages)
    }
}

extension PageText {
    /// A heading may have this many words before its title, as in `Appendix B.2.1`.
    private static let longestNumbering: Int = 6

    /// The first heading with these words, or else the first short paragraph. Either may be numbered.
    ///
    /// It reads the stored bytes, because a manual has thousands of entries.
    package func block(headed title: String) -> Int? {
        let wanted = Self.words(of: title.utf8)
        let longest = title.utf8.count + 40
        let kinds = [Block.Kind.heading, .paragraph, .listItem].map(\.rawValue)
        var found: Int?
        for (number, line) in blockLines.enumerated() where line.count < longest && kinds.contains(line.first ?? 0) {
            let isHeading = line.first == Block.Kind.heading.rawValue
            guard isHeading || found == nil else { continue }
            let words = Self.words(of: line.dropFirst())
            guard Self.isTitle(wanted, numberedIn: words) || Self.isTitle(words, numberedIn: wanted) else { continue }
            if isHeading { return number }
            found = number
        }
        return found
    }

    /// The first block that opens with this name as a reference manual sets it: `foldr(Fun, List)` for `foldr/2`,
    /// or the name, a gap and what it is for.
    package func block(defining title: String, after earlier: Int? = nil) -> Int? {
        let bytes: [UInt8] = Array(title.utf8)
        let slash: Int? = bytes.lastIndex { !$0.isDigit }.flatMap { bytes[$0].equals("/") ? $0 : nil }
        let name: ArraySlice<UInt8> = bytes.prefix(slash ?? bytes.count)
        guard !name.isEmpty else { return nil }
        return blockLines.enumerated().dropFirst(earlier.map { $0 + 1 } ?? 0).first { _, line in
            let text: ArraySlice<UInt8> = line.dropFirst().drop { $0 == 0x20 }
            guard line.first != Block.Kind.margin.rawValue, text.starts(with: name) else { return false }
            let rest: ArraySlice<UInt8> = text.dropFirst(name.count)
            return rest.starts(with: "(".utf8)
                || (line.first == Block.Kind.paragraph.rawValue && rest.starts(with: "  ".utf8))
        }?.offset
    }

    /// As they are stored, each with its sign.
    private var blockLines: [ArraySlice<UInt8>] {
        Array(stored.utf8).split(separator: 0x0A).filter { $0.first != Block.attributeSign }
    }

    private static func isTitle(_ title: [ArraySlice<UInt8>], numberedIn words: [ArraySlice<UInt8>]) -> Bool {
        guard !title.isEmpty, words.suffix(title.count).elementsEqual(title) else { return false }
        let numbering = words.dropLast(title.count)
        guard let last = numbering.last else { return true }
        return numbering.count <= longestNumbering && numbering.dropFirst().allSatisfy { $0.count <= 4 }
            && (last.count == 1 || last.allSatisfy("0123456789ivx".utf8.contains))
    }

    /// In lower case, without punctuation and word breaks.
    private static func words(of text: some Sequence<UInt8>) -> [ArraySlice<UInt8>] {
        var plain: [UInt8] = []
        for byte in text {
            if plain.last == 0xC2 {
                // U+0080 to U+00BF: signs, and the word break.
                plain.removeLast()
                if byte != 0xAD { plain.append(0x20) }
            } else if plain.last == 0x80 && plain.dropLast().last == 0xE2 {
                // U+2000 to U+203F: spaces, dashes and quotation marks.
                plain.removeLast(2)
                plain.append(0x20)
            } else if byte.isLetter {
                plain.append(byte.lowercased)
            } else {
                plain.append(byte >= 0x80 || byte.isDigit ? byte : 0x20)
            }
        }
        return plain.split(separator: 0x20)
    }
}
