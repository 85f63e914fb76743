import Model
import Support
import TextTools

/// One book's annotations and what their sources last said, while one source's entries are taken in.
///
/// An annotation is named by its position in `notes`. Nothing is written before `save`.
final class NoteLedger {
    typealias Entry = ImportedNotes.Entry

    let book: Item
    let texts: BookTexts
    let isLog: Bool
    /// The keys of the source's entries.
    let listed: Set<String>
    private(set) var notes: [Annotation]
    private(set) var records: [String: NoteRecord] = [:]
    private(set) var holders: [String: Int] = [:]
    private(set) var extents: ExtentIndex = ExtentIndex()
    /// Made when they are first needed, since most imports bring nothing new for most books.
    var passageKeys: [Int: PassageKey] = [:]
    var byWords: [PassageKey: [Int]]?
    /// The keys that the source no longer lists, by when their annotations may have been made.
    var unlisted: [Int: [String]]?

    private let library: Library
    private let originals: [Annotation]
    private var changedKeys: Set<String> = []
    private var named: Set<Int> = []
    private var dropped: Set<Int> = []
    private var joined: Set<Int> = []
    private var tally: NoteTally = NoteTally()

    init(of book: Item, for source: ImportedNotes, in library: Library, texts: BookTexts) throws {
        self.book = book
        self.library = library
        self.texts = texts
        isLog = source.isLog
        listed = Set(source.entries.map(\.key))
        originals = try library.annotations(of: book.id)
        notes = originals
        for (position, note) in notes.enumerated() {
            for key in note.sources { holders[key] = position }
        }
        for record in try library.noteRecords(of: book.id) {
            records[record.key] = record
            extents.add(record)
        }
        for key in source.removedKeys where records[key] == nil { remember(NoteRecord(key: key, note: "")) }
    }

    /// Whether the book has had it, and has it no longer.
    func hasLost(_ entry: Entry) -> Bool { holders[entry.key] == nil && records[entry.key] != nil }

    func take(_ entries: [Entry]) throws {
        for entry in entries.filter({ !$0.seeksHighlight }) + entries.filter(\.seeksHighlight) {
            try Cancellation.check()
            if let said = records[entry.key] {
                try takeAgain(entry, after: said)
            } else if let position = holders[entry.key] {
                link(NoteRecord(entry), to: position)
            } else if entry.seeksHighlight {
                try takeNew(note: entry)
            } else {
                try takeNew(entry)
            }
        }
    }

    func save(noting total: inout NoteTally) throws {
        // Another file of this import may have brought some.
        let firstNewID: Int = min(total.highlights.first ?? .max, total.bookmarks.first ?? .max)
        for (position, note) in notes.enumerated() {
            if dropped.contains(position) {
                try library.database.run("DELETE FROM annotation WHERE id = \(note.id)")
            } else if let old = originals[safe: position] {
                if note != old { try library.update(note) }
                if note != old { total.hasChanges = true }
                guard named.contains(position), !joined.contains(position), note.id < firstNewID else { continue }
                let isAsBefore: Bool = (note.note, note.colour, note.place) == (old.note, old.colour, old.place)
                if isAsBefore { total.unchanged.insert(note.id) } else { total.updated += 1 }
            } else {
                total.add(try library.insert(new: note), as: note)
            }
        }
        for record in changedKeys.sorted().compactMap({ records[$0] }) { try library.remember(record, for: book.id) }
        total.joined += joined.count
        total.superseded += tally.superseded
        total.leftRemoved += tally.leftRemoved
        total.keptEdits += tally.keptEdits
    }

    private func takeAgain(_ entry: Entry, after said: NoteRecord) throws {
        let wasSuperseded: Bool = said.extent == nil && entry.extent != nil
        guard let position = holders[entry.key] else {
            let isPartOfHighlight: Bool = entry.seeksHighlight && !highlights(around: entry).isEmpty
            if !wasSuperseded && !isPartOfHighlight { tally.leftRemoved += 1 }
            return
        }
        named.insert(position)
        if entry.seeksHighlight && !wasSuperseded { return attach(position, toNewHighlightOf: entry) }
        let now: NoteRecord = NoteRecord(entry)
        let isLater: Bool = now.isLater(than: said)
        if entry.passage == nil, entry.chapter != nil, notes[position].kind == .bookmark, !wasSuperseded {
            try place(bookmark: position, at: entry, hasMoved: isLater && now.extent != said.extent)
        }
        guard !isLog, now != said, !said.isLater(than: now), isLater || !wasSuperseded else { return }
        if entry.passage != nil, said.digest != now.digest || wasSuperseded { try move(position, to: entry) }
        // A copy that is no newer may just never have had the note.
        guard isLater || !now.note.isEmpty || said.note.isEmpty else { return }
        revise(position, from: said, to: now)
        link(now, to: position)
    }

    private func takeNew(_ entry: Entry) throws {
        let now: NoteRecord = NoteRecord(entry)
        if let earlier = earlierForm(of: entry) ?? formMadeAtOnce(with: entry) {
            guard let position = holders[earlier.key] else { return remember(now.superseded(at: nil)) }
            return try adjust(position, from: earlier, to: entry)
        }
        let placed: Entry = try texts.placed(entry, in: book)
        guard let position = try twin(of: placed) else { return add(placed) }
        // Yellow is what a source without colours gets.
        let isColourless: Bool = notes[position].sources.nonEmpty?.allSatisfy { records[$0]?.colour == nil } ?? false
        if isColourless && notes[position].colour == .yellow { notes[position].colour = entry.colour ?? .yellow }
        if notes[position].devicePlace.label == nil { notes[position].devicePlace.label = entry.devicePlace.label }
        if notes[position].devicePlace.section == nil {
            notes[position].devicePlace.section = entry.devicePlace.section
        }
        joined.insert(position)
        append(entry, to: position)
    }

    private func takeNew(note entry: Entry) throws {
        let highlight: Int? = self.highlight(for: entry)
        if let earlier = earlierWording(of: entry, on: highlight), let position = holders[earlier.key] {
            let now: NoteRecord = NoteRecord(entry)
            tally.superseded += 1
            guard isSuperseded(earlier, by: now) else { return link(now.superseded(at: nil), to: position) }
            revise(position, from: earlier, to: now)
            remember(earlier.superseded(at: now.time))
            return link(now, to: position)
        }
        guard let highlight, notes[highlight].addToNote(entry.note) else {
            return add(try texts.placed(entry, in: book))
        }
        link(NoteRecord(entry), to: highlight)
    }

    private func adjust(_ position: Int, from earlier: NoteRecord, to entry: Entry) throws {
        let now: NoteRecord = NoteRecord(entry)
        if now.digest == earlier.digest && !isLog {
            joined.insert(position)
            return append(entry, to: position)
        }
        tally.superseded += 1
        let isSameMark: Bool = entry.added == notes[position].added
        guard isSuperseded(earlier, by: now) else {
            if !isSameMark { notes[position].addToNote(entry.note) }
            return link(now.superseded(at: earlier.time), to: position)
        }
        if now.digest != earlier.digest { try move(position, to: entry) }
        // One that was made afresh over the other says nothing of the other's note.
        let before = NoteRecord(
            key: earlier.key, note: isSameMark && !now.note.isEmpty ? earlier.note : "", colour: earlier.colour)
        revise(position, from: before, to: now)
        remember(earlier.superseded(at: now.time))
        link(now, to: position)
    }

    /// A device's clock may have been put back, so within one file the order counts.
    private func isSuperseded(_ earlier: NoteRecord, by now: NoteRecord) -> Bool {
        (listed.contains(earlier.key) && changedKeys.contains(earlier.key)) || !earlier.isLater(than: now)
    }

    /// What the source has changed comes along, unless the user has changed that too.
    private func revise(_ position: Int, from said: NoteRecord, to now: NoteRecord) {
        if now.note != said.note, !notes[position].replaceInNote(said.note, with: now.note) { tally.keptEdits += 1 }
        if let colour = now.colour, colour != said.colour, notes[position].colour == said.colour ?? .yellow {
            notes[position].colour = colour
        }
    }

    /// For a note that stood alone because its highlight had not come yet.
    private func attach(_ position: Int, toNewHighlightOf entry: Entry) {
        guard notes[position].kind == .bookmark, position < originals.count, let highlight = highlight(for: entry),
            highlight >= originals.count, case let note = notes[position], notes[highlight].absorb(note)
        else { return }
        for key in note.sources { holders[key] = highlight }
        dropped.insert(position)
    }

    /// A bookmark has no passage to be found by, so it needs its source again if it came before the book's file.
    private func place(bookmark position: Int, at entry: Entry, hasMoved: Bool) throws {
        guard hasMoved || notes[position].place.page == 0 else { return }
        if try hasMoved || texts.placed(entry, in: book).locator.part > 0 { try move(position, to: entry) }
    }

    private func move(_ position: Int, to entry: Entry) throws {
        let placed: Entry = try texts.placed(entry, in: book)
        notes[position].place = Place(book: book.id, at: placed.locator)
        notes[position].devicePlace = placed.devicePlace
        passageKeys[position] = nil
        index(position)
    }

    private func add(_ entry: Entry) {
        notes.append(entry.annotation(in: book.id))
        index(notes.count - 1)
        link(NoteRecord(entry), to: notes.count - 1)
    }

    private func append(_ entry: Entry, to position: Int) {
        if !notes[position].addToNote(entry.note) { tally.keptEdits += 1 }
        link(NoteRecord(entry), to: position)
    }

    private func link(_ record: NoteRecord, to position: Int) {
        if holders.updateValue(position, forKey: record.key) == nil, notes[position].sources.last != record.key {
            notes[position].sources.append(record.key)
        }
        named.insert(position)
        remember(record)
    }

    private func remember(_ record: NoteRecord) {
        if records.updateValue(record, forKey: record.key)?.extent != record.extent { extents.add(record) }
        changedKeys.insert(record.key)
    }
}

extension NoteRecord {
    fileprivate func isLater(than other: NoteRecord) -> Bool {
        guard let time, let theirs = other.time else { return false }
        return time > theirs
    }
}

extension NoteTally {
    mutating func add(_ id: Int, as note: Annotation) {
        if note.kind == .highlight { highlights.append(id) } else { bookmarks.append(id) }
        books.insert(note.place.book)
        hasChanges = true
    }
}
