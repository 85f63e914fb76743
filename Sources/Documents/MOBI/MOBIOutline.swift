import Model
import Support
import TextTools

/// Makes up for what old books lack: an index of their contents, and tags for their headings.
enum MOBIOutline {
    private static let pageTitles: Set<String> = ["contents", "table of contents"]
    private static let longestLine: Int = 400

    /// The links on the book's own page of contents.
    /// - Parameter start: Nil if the book does not say where that is.
    static func onPage(at start: FlowBook.Target?, in parts: [FlowPart], target: (String) -> FlowBook.Target?)
        -> [FlowBook.Entry]
    {
        var entries: [FlowBook.Entry] = []
        for block in page(at: start, in: parts).prefix(while: { $0.text.utf8.count <= longestLine * 10 }) {
            let links = block.spans.compactMap { span -> (address: String, range: Range<Int>)? in
                guard case .link(.address(let address)) = span.style, target(address) != nil else { return nil }
                return (address, span.range)
            }.uniqued(by: \.address)
            if links.count <= 1 && block.text.utf8.count > longestLine { break }
            for (address, range) in links {
                // Often only the chapter's number is the link.
                let scalars = block.text.unicodeScalars.dropFirst(range.lowerBound).prefix(range.count)
                let line = block.kind == .listItem ? String(block.text.drop { $0 != "\t" }) : block.text
                let title = links.count == 1 ? line : String(scalars)
                entries.append(FlowBook.Entry(title: title, target: target(address), depth: block.indent))
            }
        }
        var indents: [Int] = []
        for number in entries.indices {
            while indents.last ?? .min >= entries[number].depth { indents.removeLast() }
            indents.append(entries[number].depth)
            entries[number].depth = indents.count - 1
        }
        return entries
    }

    /// Makes headings of the lines that an entry leads to, as far as they spell its title.
    static func markHeadings(named contents: [FlowBook.Entry], in parts: inout [FlowPart]) {
        let anchors = parts.map { Dictionary($0.anchors) { first, _ in first } }
        for entry in contents {
            guard let target = entry.target, let start = target.anchor.flatMap({ anchors[safe: target.part]?[$0] })
            else { continue }
            // A place just before a page break means the start of the next chapter.
            let isAtEnd = start.block >= parts[target.part].blocks.count && target.part + 1 < parts.count
            let part = target.part + (isAtEnd ? 1 : 0)
            var title = Words.of(entry.title)[...]
            for number in parts[part].blocks.indices.dropFirst(isAtEnd ? 0 : start.block).prefix(4) {
                let block = parts[part].blocks[number]
                if block.kind == .picture { continue }
                guard [.paragraph, .verse, .quotation, .heading].contains(block.kind),
                    block.text.utf8.count <= longestLine,
                    let words = Words.of(String(block.text.prefix { $0 != "[" })).nonEmpty, title.starts(with: words)
                else { break }
                title = title.dropFirst(words.count)
                parts[part].blocks[number].kind = .heading
                parts[part].blocks[number].indent = 0
                parts[part].blocks[number].spans.removeAll { $0.style == .strong }
            }
        }
    }

    private static func page(at start: FlowBook.Target?, in parts: [FlowPart]) -> ArraySlice<PageText.Block> {
        if let start, let part = parts[safe: start.part] {
            let blocks = part.blocks.dropFirst(part.anchors.first { $0.name == start.anchor }?.position.block ?? 0)
            return blocks.nonEmpty ?? parts[safe: start.part + 1]?.blocks[...] ?? []
        }
        for part in parts {
            let title = part.blocks.firstIndex {
                $0.text.utf8.count < 24 && pageTitles.contains(Titles.bareWords(of: $0.text))
            }
            if let title { return part.blocks[title...] }
        }
        return []
    }
}
