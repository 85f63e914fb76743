import Model
import Support

/// Notes that come from an export or from a merged book, where the same ones may be already.
extension Library {
    /// What an export last said of an annotation. It is not exported in turn.
    static let exportedNoteKind: String = "export"

    /// Adds those that the book has never had, and returns whether the user would see a difference.
    func adopt(_ exported: [Annotation], _ records: [NoteRecord], in book: Int, noting tally: inout NoteTally) throws
        -> Bool
    {
        guard !exported.isEmpty || !records.isEmpty else { return false }
        let present: [Annotation] = try annotations(of: book)
        let known: [String: NoteRecord] = Dictionary(try noteRecords(of: book).map { ($0.key, $0) }) { first, _ in first
        }
        let holders: [String: Int] = Self.holders(among: present)
        let exact: Set<String> = Set(present.map { $0.birth + $0.note })
        let listed: Set<String> = Set(exported.map { $0.birth + $0.note })
        // These differ from all that the export has, so one of its notes may be an earlier wording of theirs.
        var reworded: [String: [Int]] = Dictionary(
            grouping: present.indices.filter { !listed.contains(present[$0].birth + present[$0].note) }
        ) { present[$0].birth }
        var counts: [String: Int] = [:]
        var hasChanged: Bool = false
        for note in exported {
            counts[note.birth, default: 0] += 1
            let key: String = ImportedNotes.key(Self.exportedNoteKind, note.birth, "\(counts[note.birth] ?? 0)")
            let said: NoteRecord? = known[key]
            let now: NoteRecord = NoteRecord(key: key, note: note.note, colour: note.colour)
            if exact.contains(note.birth + note.note) && said == nil { continue }
            if now != said { try remember(now, for: book) }
            let position: Int? =
                note.sources.lazy.compactMap { holders[$0] }.first
                ?? (exact.contains(note.birth + note.note) ? nil : reworded[note.birth]?.popLast())
            if let position {
                var changed: Annotation = present[position]
                if let said, said.note != note.note { _ = changed.replaceInNote(said.note, with: note.note) }
                if let said, changed.colour == said.colour, note.colour != nil { changed.colour = note.colour }
                changed.sources = (changed.sources + note.sources).uniqued()
                guard changed != present[position] else { continue }
                try update(changed)
                hasChanged = true
            } else if note.sources.contains(where: { known[$0] != nil }) {
                tally.leftRemoved += 1
            } else if try insert(note.copy(in: book)) {
                tally.add(database.lastInsertedID, as: note.copy(in: book))
                hasChanged = true
            }
        }
        for record in records where known[record.key] == nil && record.kind != Self.exportedNoteKind {
            try remember(record, for: book)
        }
        return hasChanged
    }

    /// Before a merge moves a book's notes: one that both books have from a device becomes one, with all its keys.
    func foldImportedNotes(of other: Int, into id: Int) throws {
        try copyNoteRecords(of: other, to: id)
        let moving: [Annotation] = try annotations(of: other)
        var staying: [Annotation] = try annotations(of: id)
        guard (moving + staying).contains(where: { !$0.sources.isEmpty }) else { return }
        let holders: [String: Int] = Self.holders(among: staying)
        let byWords: [PassageKey: [Int]] = Dictionary(grouping: staying.indices) { staying[$0].words }
        for note in moving {
            let alike: [Int] = byWords[note.words] ?? []
            let twin: Int? = alike.prefix(ExtentIndex.mostCompared).first {
                (staying[$0].place.locator, staying[$0].devicePlace, staying[$0].note, staying[$0].colour)
                    == (note.place.locator, note.devicePlace, note.note, note.colour)
            }
            let same: Int? = alike.count == 1 && note.isFromOtherDevice(than: staying[alike[0]]) ? alike[0] : nil
            guard let position = note.sources.lazy.compactMap({ holders[$0] }).first ?? twin ?? same,
                staying[position].absorb(note)
            else { continue }
            try update(staying[position])
            try database.run("DELETE FROM annotation WHERE id = \(note.id)")
        }
    }

    private static func holders(among notes: [Annotation]) -> [String: Int] {
        Dictionary(notes.indices.flatMap { position in notes[position].sources.map { ($0, position) } }) { first, _ in
            first
        }
    }
}

extension Annotation {
    /// What no edit changes, and is the same in the next library.
    fileprivate var birth: String {
        let locator: Locator = place.locator
        return
            "\(locator.format.name) \(locator.part) \(locator.offset) \(devicePlace.location ?? 0) \(added.seconds)\n"
            + "\(quote?.passage ?? "")\n"
    }

    fileprivate var words: PassageKey { PassageKey(quote?.passage ?? "\(place.page) \(devicePlace.location ?? 0)") }

    /// Whether two with the same words are one highlight. One that belongs to no file has no split to go back with.
    fileprivate func isFromOtherDevice(than other: Annotation) -> Bool {
        kind == .highlight && other.kind == .highlight && words.count >= PassageKey.tellingLength
            && (place.locator.format == .unknown || other.place.locator.format == .unknown)
            && quote?.isRepeated != true && other.quote?.isRepeated != true
            && Set(sources.map(\.kindOfKey)).isDisjoint(with: other.sources.map(\.kindOfKey))
    }
}
