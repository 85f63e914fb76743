import Model
import Support
import TextTools

/// Finds the paragraphs, verse, code and headings of a plain text, one run of lines between blank ones at a time.
struct TypedText {
    private typealias Lines = ArraySlice<TypedLine>

    private static let longestVerse: Int = 80
    private static let deepestIndent: Int = 24

    private(set) var part: FlowPart = FlowPart()
    private let wrapping: Wrapping?
    /// Whether the last block is a heading such as `Chapter 1`, whose name may be the next line.
    private var awaitsName: Bool = false
    /// The indent that nearly all of it has.
    private let margin: Int

    init(_ written: [TypedLine]) {
        let lines = Self.singleSpaced(written) ?? written
        wrapping = Wrapping(of: lines)
        let indents = lines.filter { !$0.isBlank }.map(\.indent).sorted()
        margin = indents[safe: indents.count / 10] ?? 0
        var end = -2
        for run in lines.split(whereSeparator: \.isBlank) {
            add(run, blankLinesBefore: run.startIndex - end)
            end = run.endIndex
        }
        demoteListedHeadings()
    }

    /// Nil unless its paragraphs are wrapped with a blank line after every line.
    private static func singleSpaced(_ lines: [TypedLine]) -> [TypedLine]? {
        guard lines.count > 20, zip(lines, lines.dropFirst()).allSatisfy({ $0.isBlank || $1.isBlank }) else {
            return nil
        }
        let closer = lines.indices.filter { lines[safe: $0 - 1]?.isBlank ?? true }.map { lines[$0] }
        return Wrapping(of: closer) == nil ? nil : closer
    }

    private mutating func add(_ run: Lines, blankLinesBefore: Int) {
        let rest = addHeading(opening: run, blankLinesBefore: blankLinesBefore)
        guard let indent = rest.lazy.map(\.indent).min().map({ max(0, $0 - margin) }) else { return }
        let paragraphs = paragraphs(in: rest)
        let isShort = paragraphs.count == rest.count && rest.allSatisfy { $0.width - $0.indent <= Self.longestVerse }
        if isCode(rest, indent: indent) {
            for (number, line) in rest.enumerated() {
                let indent = max(0, line.indent - margin)
                part.blocks.append(PageText.Block(.code, line.bytes.string, indent: indent, followsClosely: number > 0))
            }
        } else if isShort && rest.count > 1 {
            for (number, line) in rest.enumerated() {
                append(.verse, [line], indent: line.indent - margin, followsClosely: number > 0)
            }
        } else {
            addProse(paragraphs, isSetOff: indent >= 2 && paragraphs.count < rest.count)
        }
    }

    /// Returns the lines after it, or all if there is none.
    private mutating func addHeading(opening run: Lines, blankLinesBefore: Int) -> Lines {
        guard let first = run.first else { return run }
        let mayBeName = awaitsName
        awaitsName = false
        guard let second = run.dropFirst().first else {
            if mayBeName, TypedHeadings.isName(first), let label = part.blocks.indices.last {
                part.blocks[label].text += " " + first.bytes.string.singleLine
                return []
            }
            awaitsName = TypedHeadings.isBareLabel(first)
            guard let level = TypedHeadings.level(ofLone: first, blankLinesBefore: blankLinesBefore) else { return run }
            appendHeading(run, level: level)
            return []
        }
        if let level = TypedHeadings.level(of: first, over: second) {
            appendHeading([first], level: level)
            return run.dropFirst(2)
        }
        guard let level = TypedHeadings.level(of: first), TypedHeadings.level(of: second) != level,
            wrapping?.joins(first, to: second, after: first) != true || run.count == 2 && !second.endsSentence
        else { return run }
        // "Chapter 1" may have its name on the next line.
        let isName = second.width - second.indent <= Self.longestVerse && TypedHeadings.level(of: second) == nil
        let count = run.count == 2 && isName ? 2 : 1
        appendHeading(run.prefix(count), level: level)
        return run.dropFirst(count)
    }

    private func isCode(_ lines: Lines, indent: Int) -> Bool {
        guard lines.allSatisfy({ $0.width <= 160 }), !lines.allSatisfy(\.isRule) else { return false }
        if lines.count > 1 && lines.count(where: \.hasColumns) * 4 > lines.count * 3 { return true }
        return indent >= (lines.count > 1 ? 2 : 4) && lines.count(where: \.looksLikeCode) * 2 >= lines.count
    }

    private func paragraphs(in lines: Lines) -> [Lines] {
        guard let wrapping, !isStanza(lines, wrapping) else { return lines.indices.map { lines[$0...$0] } }
        var paragraphs: [Lines] = []
        var start = lines.startIndex
        for last in lines.indices {
            if last + 1 < lines.endIndex && wrapping.joins(lines[last], to: lines[last + 1], after: lines[start]) {
                continue
            }
            paragraphs.append(lines[start...last])
            start = last + 1
        }
        return paragraphs
    }

    /// One long line in a poem must not be joined to the next.
    private func isStanza(_ lines: Lines, _ wrapping: Wrapping) -> Bool {
        lines.count > 2 && lines.allSatisfy(\.beginsWithCapital)
            && !zip(lines, lines.dropFirst()).allSatisfy(wrapping.isFull)
    }

    private mutating func addProse(_ paragraphs: [Lines], isSetOff: Bool) {
        for lines in paragraphs {
            guard let first = lines.first else { continue }
            if first.isRule {
                part.blocks.append(PageText.Block(.paragraph, FlowPart.sceneBreak))
            } else if lines.count == 1, let level = TypedHeadings.level(of: first) {
                appendHeading(lines, level: level)
            } else {
                append(isSetOff && !first.beginsItem ? .quotation : .paragraph, lines, indent: isSetOff ? 4 : 0)
            }
        }
    }

    private mutating func appendHeading(_ lines: Lines, level: Int) {
        let count = part.blocks.count
        append(.heading, lines)
        if part.blocks.count > count { part.headings.append((level, count)) }
    }

    private mutating func append(
        _ kind: PageText.Block.Kind, _ lines: Lines, indent: Int = 0, followsClosely: Bool = false
    ) {
        var bytes: [UInt8] = []
        var previous: TypedLine?
        for line in lines {
            if let previous { bytes += Self.joint(between: previous, and: line).utf8 }
            bytes += line.bytes
            previous = line
        }
        guard let (text, spans) = Self.stressed(bytes) else { return }
        let indent = indent.clamped(to: 0...Self.deepestIndent)
        part.blocks.append(PageText.Block(kind, text, indent: indent, followsClosely: followsClosely, spans: spans))
    }

    /// A hyphen at a line's end stays, since typists mostly break at real ones. The word is found with or without it.
    private static func joint(between line: TypedLine, and next: TypedLine) -> String {
        if line.endsWide && next.beginsWide { return "" }
        guard line.bytes.last?.equals("-") == true else { return " " }
        let start = next.bytes.prefix(12).prefix { $0 != 0x20 }.string
        guard LineJoiner.isBroken(line.bytes.suffix(5).string, before: start),
            !LineJoiner.conjunctions.contains(start)
        else { return " " }
        return String(PageText.wordBreak)
    }

    /// With single spaces, and with `_words_` as emphasis.
    private static func stressed(_ bytes: [UInt8]) -> (text: String, spans: [PageText.Span])? {
        var line = FlowLine()
        func add(_ text: ArraySlice<UInt8>) { text.withUnsafeBytes { line.add(collapsing: $0) } }
        func isInWord(_ offset: Int) -> Bool {
            bytes[safe: offset].map { $0.isASCIILetterOrDigit || $0.equals("_") } ?? false
        }
        var added = 0
        var opening: Int?
        for offset in bytes.indices where bytes[offset].equals("_") {
            if let start = opening, offset > start + 1, bytes[offset - 1] != 0x20, !isInWord(offset + 1) {
                add(bytes[added..<start])
                _ = line.open(.emphasis)
                add(bytes[(start + 1)..<offset])
                line.closeSpan()
                added = offset + 1
                opening = nil
            } else {
                opening = !isInWord(offset - 1) && bytes[safe: offset + 1] != 0x20 ? offset : nil
            }
        }
        add(bytes[added...])
        return line.take()
    }

    /// Several chapters with nothing between them are the book's own list of its chapters.
    private mutating func demoteListedHeadings() {
        var kept: [(level: Int, block: Int)] = []
        var rest = part.headings[...]
        while let first = rest.first {
            let count = rest.indices.prefix { rest[$0].block - first.block == $0 - rest.startIndex }.count
            let run = rest.prefix(count)
            rest = rest.dropFirst(count)
            guard count > 3, Set(run.map(\.level)).count < count - 1, let last = run.last else {
                kept += run
                continue
            }
            // The first chapter may follow the list at once.
            func opening(_ block: Int) -> [String] { Array(Words.of(part.blocks[block].text).prefix(2)) }
            let isLastReal = run.dropLast().contains { opening($0.block) == opening(last.block) }
            for heading in run.dropLast(isLastReal ? 1 : 0) { part.blocks[heading.block].kind = .paragraph }
            if isLastReal { kept.append(last) }
        }
        part.headings = kept
    }
}
