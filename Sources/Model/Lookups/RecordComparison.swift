import Support
import TextTools

/// A book beside a catalogue's record of it, and what the record may change: blanks, guesses, and what an earlier
/// look-up said. Never an edit, nor what a list said.
package struct RecordComparison: Sendable {
    package enum Outcome: String, Sendable {
        case same, fills, replaces
        /// The two differ, and the book's own stays.
        case kept
        /// The same, because the user set or cleared it.
        case edited
    }

    package struct Row: Sendable {
        /// `title`, `authors`, `cover` or the name of a detail.
        package let field: String
        package let ours: String?
        package let theirs: String?
        package let outcome: Outcome

        package var isChange: Bool { outcome == .fills || outcome == .replaces }
    }

    /// What the library knows of where a book's fields came from.
    package struct Standing: Sendable {
        /// Whether only its files have described it.
        package var isGuessed: Bool = false
        package var hasCover: Bool = false
        package var marks: LookupMarks = LookupMarks()
        /// Values that are marked as edits, but came from its file.
        package var guesses: LookupMarks = LookupMarks()

        package init() {}
    }

    private static let order: [String] = [
        "subtitle", "journal", "published_in", "volume", "issue", "page_range", "publisher", "year", "published",
        "pages", "isbn", "doi", "description",
    ]

    package let book: Item
    package let record: BookRecord
    package let standing: Standing
    package private(set) var rows: [Row] = []

    package init(_ book: Item, with record: BookRecord, standing: Standing) {
        self.book = book
        self.record = record
        self.standing = standing
        rows = [titleRow, authorsRow].compactMap(\.self) + Self.order.compactMap(row(ofDetail:))
        rows += [coverRow].compactMap(\.self)
    }

    package var changes: [Row] { rows.filter(\.isChange) }
    package var wantsCover: Bool { changes.contains { $0.field == "cover" && $0.theirs != nil } }

    /// For when there turns out to be no picture.
    package mutating func dropCover() {
        guard wantsCover else { return }
        rows = rows.filter { $0.field != "cover" } + [staleCoverRow].compactMap(\.self)
    }

    /// The book with every change, and the marks by which a later look-up knows them.
    package func applied(cover: Path?) -> (book: Item, marks: LookupMarks) {
        var item: Item = book
        var marks: LookupMarks = standing.marks
        marks.note(record.key, as: "record")
        for row in changes {
            switch row.field {
            case "title": item.title = row.theirs ?? item.title
            case "authors": item.creators = record.authors
            case "cover": item.picture = Picture(path: cover)
            default: item.details[row.field] = row.theirs
            }
            marks.note(row.field == "cover" ? cover?.name : row.theirs, as: row.field)
        }
        return (item, marks)
    }

    private var isOtherRecord: Bool { !standing.marks.has(record.key, as: "record") }

    private var titleRow: Row? {
        guard let title = record.title else { return nil }
        // Libraries write titles in small letters, which is no gain unless the book's own is in one case.
        let isPlain: Bool = [book.title.lowercased(), book.title.uppercased()].contains(book.title)
        let isAlike: Bool = [title, record.fullTitle].map(Words.of).contains(Words.of(book.title))
        return row(
            "title", book.title.nonEmpty, title,
            isSame: book.title == title || (isAlike && !(isPlain && standing.isGuessed)),
            isEdited: book.editedFields.contains(.title), isGuess: standing.isGuessed)
    }

    private var authorsRow: Row? {
        var theirs: Item = book
        theirs.creators = record.authors
        guard !record.authors.isEmpty else { return nil }
        // Catalogues often name only the first of several.
        let isShorter: Bool = Set(record.authors.map(\.nameKey)).isStrictSubset(of: book.creators.map(\.nameKey))
        if isShorter, !standing.marks.has(book.credits, as: "authors") {
            return Row(field: "authors", ours: book.credits, theirs: theirs.credits, outcome: .kept)
        }
        return row(
            "authors", book.credits.nonEmpty, theirs.credits,
            isSame: book.creators.map(\.nameKey) == record.authors.map(\.nameKey),
            isEdited: book.editedFields.contains(.creators), isGuess: standing.isGuessed)
    }

    private func row(ofDetail name: String) -> Row? {
        let isEdited: Bool = book.editedDetails.contains(name)
        guard let theirs = record.details[name] else {
            guard isOtherRecord, !isEdited, name != "isbn", name != "doi", let ours = book.details[name],
                standing.marks.has(ours, as: name)
            else { return nil }
            return Row(field: name, ours: ours, theirs: nil, outcome: .replaces)
        }
        if name == "subtitle", book.details[name] == nil, titleRow?.isChange != true,
            Words.of(book.title).contains(Words.of(theirs))
        {
            return nil
        }
        let ours: String? = book.value(ofField: name)
        func key(_ value: String) -> FieldType.Key { FieldType.storedKey(ofDetail: name, value) ?? .text(value) }
        // A year is a day that is not yet known exactly.
        let isVaguer: Bool = name == "published" && book.details[name] == nil && ours.map(theirs.hasPrefix) == true
        return row(
            name, isVaguer ? nil : ours, theirs, isSame: !isVaguer && ours.map(key) == key(theirs), isEdited: isEdited,
            isGuess: false)
    }

    /// The cover of another record goes, even if this one has none.
    private var staleCoverRow: Row? {
        guard isOtherRecord, !book.editedFields.contains(.cover), let name = book.picture.path?.name,
            standing.marks.has(name, as: "cover")
        else { return nil }
        return Row(field: "cover", ours: "yes", theirs: nil, outcome: .replaces)
    }

    private var coverRow: Row? {
        guard record.cover != nil else { return staleCoverRow }
        let present: Outcome = staleCoverRow == nil ? .same : .replaces
        let blank: Outcome = book.editedFields.contains(.cover) ? .edited : .fills
        return Row(
            field: "cover", ours: standing.hasCover ? "yes" : nil, theirs: "yes",
            outcome: standing.hasCover ? present : blank)
    }

    private func row(_ field: String, _ ours: String?, _ theirs: String, isSame: Bool, isEdited: Bool, isGuess: Bool)
        -> Row
    {
        let isOpen: Bool = isGuess || ours.map { standing.marks.has($0, as: field) } == true
        let isOwn: Bool =
            isEdited
            && ours.map {
                standing.guesses.has($0, as: field)
                    || standing.marks.has($0, as: field) && standing.guesses.names(field)
            } != true
        let outcome: Outcome = isSame ? .same : isOwn ? .edited : ours == nil ? .fills : isOpen ? .replaces : .kept
        return Row(field: field, ours: ours, theirs: theirs, outcome: outcome)
    }
}
