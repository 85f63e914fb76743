import Support
import TextTools

/// A page's blocks, in the form in which they are stored.
package struct PageText: Equatable, Sendable {
    /// A block without its attributes, whose text is only lent.
    struct BlockLine {
        let kind: Block.Kind
        let text: UnsafeBufferPointer<UInt8>
        let indent: Int
        let followsClosely: Bool
    }

    /// Stands in `stored` where a word was broken at the end of a line.
    package static let wordBreak: Unicode.Scalar = "\u{AD}"

    /// A line for each block: the sign of its kind, a space for each column of indent, and its text.
    /// Lines with the block's attributes follow it.
    package let stored: String

    package init(stored: String) { self.stored = stored }

    package init(blocks: [Block]) {
        var bytes: [UInt8] = []
        // With a line break in its text, a book could forge blocks and links.
        func add(_ text: String) {
            var safe = text.sanitized
            safe.withUTF8 { line in
                if line.contains(0x0A) { bytes += line.map { $0 == 0x0A ? 0x20 : $0 } } else { bytes += line }
            }
        }
        for block in blocks {
            if !bytes.isEmpty { bytes += repeatElement(0x0A, count: block.followsClosely ? 1 : 2) }
            bytes.append(block.kind.rawValue)
            bytes += repeatElement(0x20, count: max(0, block.indent))
            add(block.text)
            for attribute in block.attributes {
                bytes += [0x0A, Block.attributeSign]
                add(attribute)
            }
        }
        stored = String(decoding: bytes, as: UTF8.self)
    }

    /// What the word index reads: the page's words, with `wordBreak` where one was broken.
    /// It is `stored` without attributes and margins, since the rest of the structure has no letter or digit.
    package var searchable: String {
        storedLines { $0 != Block.attributeSign && $0 != Block.Kind.margin.rawValue }
    }

    package var isEmpty: Bool { stored.isEmpty }

    /// Its blocks without the margins.
    package var body: [Block] { blocks.filter { $0.kind != .margin } }

    /// The number of its first block that is no margin.
    package var topBlock: Int { blocks(withAttributes: false).firstIndex { $0.kind != .margin } ?? 0 }

    /// Where a block begins, as a `Locator` counts.
    package func offset(ofBlock number: Int) -> Int {
        blocks.prefix(max(0, number)).reduce(0) { $0 + $1.text.unicodeScalars.count + 1 }
    }

    /// Its running heads and page number, a line for each.
    package var margins: String {
        PageText(stored: storedLines { $0 == Block.Kind.margin.rawValue }).blocks.map(\.text).joined(separator: "\n")
    }

    /// Links, contents and printed pages count in these, margins included.
    package var blocks: [Block] { blocks(withAttributes: true) }

    /// - Parameter withAttributes: False where only their text is wanted, which is quicker.
    func blocks(withAttributes: Bool) -> [Block] {
        var blocks: [Block] = []
        forEachBlock { line, attributes in
            var block = Block(
                line.kind, String(decoding: line.text, as: UTF8.self), indent: line.indent,
                followsClosely: line.followsClosely)
            if withAttributes && !attributes.isEmpty {
                block.add(
                    attributes: attributes.split(separator: 0x0A).map {
                        String(decoding: UnsafeBufferPointer(rebasing: $0.dropFirst()), as: UTF8.self)
                    })
            }
            blocks.append(block)
        }
        return blocks
    }

    /// Hands over each block's line, and the lines of its attributes.
    @inline(__always)
    func forEachBlock(_ body: (BlockLine, UnsafeBufferPointer<UInt8>) -> Void) {
        var safe = stored.sanitized
        safe.withUTF8 { bytes in
            var followsClosely = false
            var next = 0
            while next < bytes.count {
                let line = UnsafeBufferPointer(rebasing: bytes[next..<bytes.endOfLine(from: next)])
                next += line.count + 1
                defer { followsClosely = !line.isEmpty }
                guard let sign = line.first, sign != Block.attributeSign else { continue }
                let kind = Block.Kind(rawValue: sign)
                let signWidth = kind == nil ? 0 : 1
                let start = line[signWidth...].firstIndex { $0 != 0x20 } ?? line.count
                let attributes: Int = min(next, bytes.count)
                while next < bytes.count && bytes[next] == Block.attributeSign {
                    next = bytes.endOfLine(from: next) + 1
                }
                body(
                    BlockLine(
                        kind: kind ?? .paragraph, text: UnsafeBufferPointer(rebasing: line[start...]),
                        indent: start - signWidth, followsClosely: followsClosely),
                    UnsafeBufferPointer(rebasing: bytes[attributes..<min(next, bytes.count)]))
            }
        }
    }

    /// Those with a wanted sign, which is a line feed for an empty one. Indexing needs this to be quick.
    private func storedLines(where isWanted: (UInt8) -> Bool) -> String {
        var text = stored
        return text.withUTF8 { bytes in
            var kept: [UInt8] = []
            kept.reserveCapacity(bytes.count)
            var start = 0
            while start < bytes.count {
                let end = bytes.endOfLine(from: start)
                if isWanted(bytes[start]) {
                    kept += UnsafeBufferPointer(rebasing: bytes[start..<min(end + 1, bytes.count)])
                }
                start = end + 1
            }
            while kept.last == 0x0A { kept.removeLast() }
            return String(decoding: kept, as: UTF8.self)
        }
    }
}
