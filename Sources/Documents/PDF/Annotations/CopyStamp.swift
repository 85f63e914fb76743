import Model
import Support

/// What an annotated copy says of itself in its Producer field, so that an import can tell whose notes it holds.
struct CopyStamp: Equatable {
    private static let opening: String = "annotated by Shelf, copy of sha256:"

    /// The hash of the book's own file.
    let original: String
    let book: Int
    /// In seconds. An annotation that was last changed then is as Shelf wrote it.
    let written: ClosedRange<Int>

    func clues(among notes: [ImportedNotes.Entry]) -> AnnotatedCopyClues {
        let untouched: [ImportedNotes.Entry] = notes.filter { $0.changed.map { written.contains($0.seconds) } == true }
        return AnnotatedCopyClues(originalHash: original, book: book, untouchedKeys: Set(untouched.map(\.key)))
    }

    /// What made the original is still named first.
    func producer(after earlier: String) -> String {
        let own: Substring = earlier[..<(earlier.firstRange(of: Self.opening)?.lowerBound ?? earlier.endIndex)]
        let lead: String = own.isEmpty || own.hasSuffix("; ") ? String(own) : own + "; "
        return "\(lead)\(Self.opening)\(original) \(book) \(written.lowerBound) \(written.upperBound)"
    }
}

extension CopyStamp {
    init?(producer: String) {
        guard let start = producer.firstRange(of: Self.opening)?.upperBound else { return nil }
        let words: [Substring] = producer[start...].prefix(140).split { !$0.isHexDigit }
        guard words.count >= 4, Digest.isWellFormed(String(words[0])), let book = Int(words[1]),
            let first = Int(words[2]),
            let last = Int(words[3]), first <= last
        else { return nil }
        self.init(original: String(words[0]), book: book, written: first...last)
    }
}

extension AnnotatedCopyClues: WorkerReply {
    init(from message: inout Message) {
        self.init(
            originalHash: message.takeText(), book: message.takeNumber(),
            untouchedKeys: Set(message.takeList { $0.takeText() }))
    }

    func write(to message: inout Message) {
        message.add(originalHash)
        message.add(book)
        message.add(list: untouchedKeys) { $0.add($1) }
    }
}
