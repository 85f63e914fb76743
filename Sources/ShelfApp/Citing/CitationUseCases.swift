import Exporting
import Formats
import LibraryStore
import Model
import Reading
import Support
import TextTools

package enum CitationFormat: String, CaseIterable, Sendable {
    case text, key, bibtex, csl
}

/// One book, or one passage of it, as it is cited.
package struct Citation {
    package let book: Item
    package let key: String
    /// In the format that was asked for. A highlight's has two lines as `text`.
    package let runs: [(text: String, isItalic: Bool)]

    package var text: String { runs.map(\.text).joined() }
}

package struct Citations {
    package let all: [Citation]
    /// For BibTeX and CSL JSON: one bibliography, which has each book once.
    package let bibliography: String?
}

/// References to books, and to what is marked or found in them.
package struct CitationUseCases {
    private typealias Subject = (book: Item, quotation: Quotation?)

    let session: Session

    /// A book that has no key gets one.
    package func cite(_ selection: Selection, as format: CitationFormat) throws -> Citations {
        let subjects: [Subject] = try subjects(of: selection)
        let keys: [Int: String] = try keys(of: subjects.map(\.book.id))
        let all: [Citation] = subjects.map { book, quotation in
            let key: String = keys[book.id] ?? ""
            return Citation(book: book, key: key, runs: Self.runs(of: book, key: key, quotation: quotation, as: format))
        }
        if format == .text && !selection.isNumbers {
            return Citations(all: all.ordered { ChicagoStyle($0.book).sortKey }, bibliography: nil)
        }
        guard format == .bibtex || format == .csl else { return Citations(all: all, bibliography: nil) }
        let byBook: [Int: [Subject]] = Dictionary(grouping: subjects, by: \.book.id)
        let entries: [String] = all.uniqued(by: \.book.id).map { citation in
            let quotations: [Quotation] = byBook[citation.book.id]?.compactMap(\.quotation) ?? []
            return quotations.isEmpty && format == .bibtex
                ? citation.text : Self.entry(for: citation.book, key: citation.key, quotations: quotations, as: format)
        }
        return Citations(all: all, bibliography: Self.bibliography(of: entries, as: format))
    }

    /// The key of each of these books, by its id. One that has none gets it now, for good.
    package func keys(of ids: [Int]) throws -> [Int: String] {
        let library: Library = try session.library
        if let notice = try library.noticeOfProvisionalKeys(of: ids) { session.operation.report(.notice(notice)) }
        return try library.citationKeys(of: ids)
    }

    private func subjects(of selection: Selection) throws -> [Subject] {
        let library: Library = try session.library
        let words: [String] = selection.words.uniqued()
        guard selection.ids == nil, words.contains(where: { ResultRows.number($0) != nil }), selection.isNumbers
        else {
            return try library.items(ItemPicker(selection, among: [.book], in: session).idsToLookAt()).map { ($0, nil) }
        }
        return try words.map { word in
            let picker = try ItemPicker(
                Selection([Query.Argument(word)], to: selection.verb), among: [.book], in: session)
            let book: Item = try picker.item(toChange: Selection.number(word) != nil)
            return (book, try picker.row().flatMap { try quotation(in: $0, called: word, of: book) })
        }
    }

    private func quotation(in row: ResultRow, called word: String, of book: Item) throws -> Quotation? {
        switch row {
        case .note, .bookmark:
            return Quotation(try session.notes.note(inRow: word, to: "cite"))
        case .hit(_, let page?, let terms, let opening):
            return try Quotation(onPage: page, of: session.bookOpener.open(book), terms: terms, opening: opening)
        case .chapter(let place, _):
            let open: OpenBook = try session.bookOpener.open(book, format: book.format(of: place))
            return try Quotation(onPage: place.page, of: open, terms: [], opening: nil)
        default: return nil
        }
    }

    private static func runs(of book: Item, key: String, quotation: Quotation?, as format: CitationFormat)
        -> [(text: String, isItalic: Bool)]
    {
        switch format {
        case .text:
            let style: ChicagoStyle = ChicagoStyle(book)
            let lead: String? = quotation.map {
                $0.text(followedBy: "(\(style.short)\($0.place.map { ", " + $0 } ?? ""))")
            }
            return (lead.map { [($0 + "\n", false)] } ?? []) + style.runs.map { ($0.text, $0.isItalic) }
        case .key: return [(quotation?.markdown(citing: key) ?? key, false)]
        case .bibtex, .csl:
            let entry: String = entry(for: book, key: key, quotations: quotation.map { [$0] } ?? [], as: format)
            return [(bibliography(of: [entry], as: format), false)]
        }
    }

    private static func entry(for book: Item, key: String, quotations: [Quotation], as format: CitationFormat) -> String
    {
        let lines: [String] = quotations.map { $0.text(followedBy: $0.labelledPlace.map { "(\($0))" }) }
        let writer: BibliographyWriter = format == .bibtex ? .bibTeX : .csl
        return writer.citation(of: book, key: key, annotation: lines.joined(separator: "\n").nonEmpty)
    }

    private static func bibliography(of entries: [String], as format: CitationFormat) -> String {
        format == .bibtex ? entries.joined(separator: "\n\n") : "[\n" + entries.joined(separator: ",\n") + "\n]"
    }
}
