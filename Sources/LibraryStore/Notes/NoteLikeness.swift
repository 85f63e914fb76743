import Model
import Support
import TextTools

/// Which annotation an entry that is new to a book has to do with.
extension NoteLedger {
    /// In seconds: how soon after a highlight its note is written, where only the page is known of both.
    private static let longestPause: Int = 300
    /// Of the whole book: how far two programs may disagree on one place.
    private static let mostDrift: Double = 0.08

    /// What the same kind of source had at that place, before it was adjusted or made again.
    func earlierForm(of entry: Entry) -> NoteRecord? {
        guard let extent = entry.extent else { return nil }
        let others: [NoteRecord] = records(at: entry).filter { isLog || !listed.contains($0.key) }
        guard !others.isEmpty else { return nil }
        let digest: String = NoteRecord(entry).digest
        let words: PassageKey? = entry.passage.map(PassageKey.init)
        return others.first { other in
            if other.extent == extent && other.digest == digest && (words != nil || other.note == entry.note) {
                return true
            }
            guard let words, !other.digest.isEmpty, let position = holders[other.key],
                let theirs = passageKey(at: position), words.isNested(with: theirs)
            else { return false }
            // A word of a long highlight may well stand in the next line too, and be marked there.
            if extent.isPage { return isLog && words.sharesEnd(with: theirs) }
            if extent.locations == nil || min(words.count, theirs.count) >= PassageKey.tellingLength { return true }
            let isSameStart: Bool = extent.start == other.extent?.start
            if words.sharesEnd(with: theirs) { return isSameStart || extent.end == other.extent?.end }
            return isSameStart && Self.areNestedAsWords(entry.passage ?? "", notes[position].quote?.passage ?? "")
        }
    }

    /// KOReader gives a highlight no id. One that was adjusted at both ends keeps only the time at which it was made.
    func formMadeAtOnce(with entry: Entry) -> NoteRecord? {
        guard entry.key.hasPrefix("koreader"), let made = entry.added, let passage = entry.passage else { return nil }
        if unlisted == nil {
            unlisted = [:]
            for (key, position) in holders.sorted(by: { $0.key < $1.key }) where !listed.contains(key) {
                for time in [notes[position].added, records[key]?.time].compactMap(\.?.seconds).uniqued() {
                    unlisted?[time, default: []].append(key)
                }
            }
        }
        return unlisted?[made.seconds]?.prefix(ExtentIndex.mostCompared).compactMap { records[$0] }.first { other in
            other.kind == entry.key.kindOfKey && other.extent != nil
                && holders[other.key].flatMap(passageKey)?.overlaps(PassageKey(passage)) == true
        }
    }

    /// The same passage at the same place, from another kind of source or by the user's own hand.
    func twin(of entry: Entry) throws -> Int? {
        if byWords == nil {
            byWords = [:]
            for position in notes.indices { index(position) }
        }
        let mine: Annotation = entry.annotation(in: book.id)
        guard let words = Self.key(of: mine) else { return nil }
        let kind: Substring = entry.key.kindOfKey
        let alike: [Int] = (byWords?[words] ?? []).prefix(ExtentIndex.mostCompared).filter { position in
            notes[position].kind == mine.kind && !notes[position].sources.contains { $0.kindOfKey == kind }
                && (mine.kind == .bookmark || passageKey(at: position) == words)
        }
        guard mine.kind == .highlight else {
            guard !alike.isEmpty, case let whole = Self.key(ofBookmark: mine, saying: mine.note) else { return nil }
            return alike.first { Self.key(ofBookmark: notes[$0], saying: notes[$0].note) == whole }
        }
        return try alike.first { position in
            notes[position].sources.contains { isExactlyAt(entry, records[$0]?.extent) }
        } ?? alike.first { try isOnePlace(notes[$0], entry, length: words.count, hasRivals: alike.count > 1) }
    }

    /// Those that have a note's place, also if the user has removed them.
    func highlights(around entry: Entry) -> [NoteRecord] {
        records(at: entry).filter { other in
            !other.digest.isEmpty && (entry.extent?.isPage != true || pause(entry, other) <= Self.longestPause)
        }
    }

    /// A note is written at the end of its highlight, and at about the same time.
    func highlight(for entry: Entry) -> Int? {
        func rank(_ other: NoteRecord) -> (Int, Int) {
            (other.extent?.end == entry.extent?.end ? 0 : 1, pause(entry, other))
        }
        return highlights(around: entry).filter { holders[$0.key] != nil }.min { rank($0) < rank($1) }
            .flatMap { holders[$0.key] }
    }

    /// A note at the same place that this one rewords. Any other note there is kept as well.
    func earlierWording(of entry: Entry, on highlight: Int?) -> NoteRecord? {
        let others: [NoteRecord] = records(at: entry).filter { other in
            guard other.digest.isEmpty, !other.note.isEmpty, other.extent == entry.extent,
                let position = holders[other.key]
            else { return false }
            return highlight.map { $0 == position } ?? (notes[position].kind == .bookmark)
        }
        guard !others.isEmpty else { return nil }
        let mine: Set<String> = entry.extent?.isPage == true ? [] : Set(Words.of(entry.note))
        return others.first { other in
            if entry.note.hasPrefix(other.note) { return true }
            // One that is written much later and only begins as the other does is a note of its own.
            let isOfItsTime: Bool = pause(entry, other) <= Self.longestPause || entry.added ?? .now < other.time ?? .now
            if other.note.hasPrefix(entry.note) && isOfItsTime { return true }
            guard !mine.isEmpty else { return false }
            let theirs: Set<String> = Set(Words.of(other.note))
            return mine.intersection(theirs).count * 3 > 2 * max(mine.count, theirs.count)
        }
    }

    func index(_ position: Int) {
        guard byWords != nil, let words = passageKey(at: position) ?? Self.key(of: notes[position]) else { return }
        byWords?[words, default: []].append(position)
    }

    /// `art` is no part of `the party`. Not every script parts its words.
    private static func areNestedAsWords(_ one: String, _ other: String) -> Bool {
        let (mine, theirs) = (Words.of(one), Words.of(other))
        return mine.contains(theirs) || theirs.contains(mine) || one.hasByte { $0 >= 0xE0 && $0 != 0xE2 }
    }

    /// A bookmark is like another only on one of the file's own pages. The start of its note is enough to look it up.
    private static func key(of note: Annotation) -> PassageKey? {
        if let passage = note.quote?.passage { return PassageKey(passage) }
        let locator: Locator = note.place.locator
        guard locator.part > 0, locator.format.hasFixedPages else { return nil }
        return key(ofBookmark: note, saying: String(note.note.unicodeScalars.prefix(1000))).prefix(200)
    }

    private static func key(ofBookmark note: Annotation, saying words: String) -> PassageKey {
        PassageKey("\(note.place.locator.format.name) page \(note.place.locator.part) \(words)")
    }

    private func passageKey(at position: Int) -> PassageKey? {
        if passageKeys[position] == nil { passageKeys[position] = notes[position].quote.map { PassageKey($0.passage) } }
        return passageKeys[position]
    }

    private func records(at entry: Entry) -> [NoteRecord] {
        guard let extent = entry.extent else { return [] }
        return extents.keys(at: extent, kind: entry.key.kindOfKey).compactMap { records[$0] }.filter {
            $0.extent?.meets(extent) == true
        }
    }

    /// As a sidecar and an export of one program say it.
    private func isExactlyAt(_ entry: Entry, _ other: ImportedNotes.Extent?) -> Bool {
        guard let extent = entry.extent, extent.locations == nil, !extent.isPage else { return false }
        return extent.start == other?.start
    }

    private func isOnePlace(_ note: Annotation, _ entry: Entry, length: Int, hasRivals: Bool) throws -> Bool {
        let one: Locator = note.place.locator
        let other: Locator = entry.locator
        let arePagesOne: Bool = one.format == other.format && one.format.hasFixedPages && min(one.part, other.part) > 0
        if arePagesOne && abs(one.part - other.part) > 1 { return false }
        let quotes: [Locator.Quote] = [one.quote, other.quote].compactMap(\.self)
        let areApart: Bool =
            abs((one.fraction ?? other.fraction ?? 0) - (other.fraction ?? one.fraction ?? 0)) > Self.mostDrift
        let isPlain: Bool = !hasRivals && !areApart && !quotes.contains(where: \.isRepeated)
        if isPlain && length >= PassageKey.sureLength { return true }
        if let finder = try texts.finder(for: book) {
            let anchors: [Anchor] = try finder.anchors(of: [note, entry.annotation(in: book.id)]).compactMap(\.self)
            if anchors.count == 2 {
                return anchors[0].start.page == anchors[1].start.page && anchors[0].overlaps(anchors[1])
            }
            if finder.places(of: entry.passage ?? "").count > 1 { return false }
        }
        if arePagesOne { return one.part == other.part && !quotes.contains(where: \.isRepeated) }
        return !areApart && (entry.added == note.added || (isPlain && length >= PassageKey.tellingLength))
    }

    private func pause(_ entry: Entry, _ other: NoteRecord) -> Int {
        guard let mine = entry.added?.seconds, let theirs = other.time?.seconds else { return Self.longestPause }
        return Int(clamping: (mine &- theirs).magnitude)
    }
}

extension Anchor {
    fileprivate func overlaps(_ other: Anchor) -> Bool { covers(other.start) || other.covers(start) }
}
