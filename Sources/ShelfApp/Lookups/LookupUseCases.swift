import Importing
import LibraryStore
import Maintenance
import Model
import Support
import TextTools

/// Asking Open Library and Crossref about books.
package struct LookupUseCases {
    let session: Session

    /// Compares books with their records, and with `applies` takes those in one undo step, even if it is stopped.
    /// - Parameter pick: The number of a candidate, from 1, for one book that is found by its title.
    package func lookUp(_ selection: Selection, applies: Bool, pick: Int? = nil) throws -> LookupResult {
        let library: Library = try session.library
        let picker: ItemPicker = try ItemPicker(selection, among: [.book], in: session)
        let ids: [Int] = try applies ? picker.ids() : picker.idsToLookAt()
        guard pick == nil || ids.count == 1 else { throw Misuse("--pick is for one book, and these are \(ids.count)") }
        let isBulk: Bool = ids.count > 1 || (selection.takesAll && pick == nil)
        let pending: PendingLookup? = session.operation.answers.record
        let lookups: [BookLookup] = try pending.map { [$0.lookup] } ?? withPrintedNumbers(library.items(ids))
        let run: LookupRun = try LookupRun(lookups, in: session, isBulk: isBulk, fetchesCovers: applies)
        func work() throws -> LookupResult {
            defer { session.operation.report(.idle) }
            var wasInterrupted: Bool = false
            do {
                if pending == nil {
                    try run.askByIdentifiers()
                    try run.askByTitles()
                }
                if !isBulk { try choose(in: run, pick: pick) }
            } catch let failure as Failure where failure.kind == .cancelled && isBulk {
                wasInterrupted = true
            }
            let done: [BookLookup] = applies ? try Cancellation.shielding { try applied(run.lookups) } : run.lookups
            return LookupResult(
                lookups: done, wasApplied: applies, isBulk: isBulk, problems: run.problems,
                wasInterrupted: wasInterrupted)
        }
        return applies ? try library.addingFiles(keepingUnnamed: false, work) : try work()
    }

    /// Adds the book that has this ISBN or DOI. What the fields say stands.
    package func addBook(isbn: String?, doi: String?, _ fields: ItemFields) throws -> Item {
        let library: Library = try session.library
        let isbn: String? = try isbn.map { try DetailRule.isbn.identifier($0) }
        let doi: String? = try doi.map { try DetailRule.doi.identifier($0) }
        try refuse(isbn.flatMap { BookNumber($0) }.flatMap(library.book(with:)), sharing: "ISBN", fields)
        try refuse(doi.flatMap(library.book(withDOI:)), sharing: "DOI", fields)
        var draft: Item = try fields.draft(.book)
        draft.editedFields = fields.given
        for case (let name, let value?) in [("isbn", isbn), ("doi", doi)] {
            try DetailEdit(name, value).apply(to: &draft)
            draft.editedDetails.insert(name)
        }
        var lookup: BookLookup = BookLookup(draft)
        lookup.isbn = isbn.flatMap { BookNumber($0) }
        lookup.doi = doi
        let run: LookupRun = try LookupRun([lookup], in: session, isBulk: false, fetchesCovers: true)
        let book: Item = try library.addingFiles(keepingUnnamed: false) {
            defer { session.operation.report(.idle) }
            try run.askByIdentifiers()
            return try add(run.lookups.first ?? lookup, fields)
        }
        if !run.problems.isEmpty { session.operation.report(.problems(run.problems)) }
        session.indexing.indexPages(of: book)
        return book
    }

    private func add(_ lookup: BookLookup, _ fields: ItemFields) throws -> Item {
        var draft: Item = lookup.book
        var origins: [OriginRecord] = fields.printedOrigins
        if var comparison = lookup.comparison {
            if lookup.cover == nil { comparison.dropCover() }
            let applied: (book: Item, marks: LookupMarks) = comparison.applied(cover: lookup.cover)
            draft = applied.book
            origins.append(applied.marks.origin)
        }
        guard !draft.title.singleLine.isEmpty else {
            let unknown: String = String(lookup.remarks.joined(separator: " ").dropLast())
            throw Failure(
                .notFound, "add the book", because: lookup.comparison == nil ? unknown : "its record has no title",
                remedy: "Check the number. With --title T or --file F, the book is added all the same.")
        }
        let book: Item = try session.editing.keepingNotes(of: fields) {
            try session.library.add(draft, typed: draft.editedFields, origins: origins, notes: $0)
        }
        for remark in lookup.remarks { session.operation.report(.notice(remark)) }
        return book
    }

    private func refuse(_ twin: Item?, sharing name: String, _ fields: ItemFields) throws {
        guard let twin else { return }
        let byline: String = twin.creators.isEmpty ? "" : " by \(twin.creators.listed())"
        let other: String =
            fields.described == nil
            ? "fill its blanks with `lookup \(twin.id) --apply`"
            : "give it the file with `edit \(twin.id) --add-file F`"
        throw Failure(
            .duplicate, "add the book",
            because: "book \(twin.id), \(twin.title.quoted)\(byline), already has that \(name)",
            remedy: "See it with `show \(twin.id)`, or \(other).")
    }

    private func choose(in run: LookupRun, pick: Int?) throws {
        guard let lookup = run.lookups.first else { return }
        let count: Int = lookup.candidates.count
        if let pick {
            guard lookup.state == .unknown || lookup.candidates.indices.contains(pick - 1) else {
                throw count == 0
                    ? Misuse(
                        "its ISBN or DOI has found the book, so there is nothing to pick", remedy: "Leave out --pick.")
                    : Misuse("there is no candidate \(pick)", remedy: "Give --pick a number from 1 to \(count).")
            }
            return try run.take(candidate: pick - 1, for: 0)
        }
        guard lookup.state == .doubtful else { return }
        let isSure: Bool = lookup.candidates.count { $0.isSurely(lookup.book) } == 1
        if isSure && count == 1 { return try run.take(candidate: 0, for: 0) }
        guard let answered = session.operation.answers.record else {
            session.operation.answers.record = PendingLookup(lookup: lookup)
            throw Question.whichRecord(
                RecordChoice(book: lookup.book, candidates: lookup.candidates, isFirstSure: isSure))
        }
        session.operation.answers.record = nil
        if let position = answered.position { try run.take(candidate: position, for: 0) }
    }

    /// A book may have come in through a list, or before Shelf read the numbers in its pages.
    private func withPrintedNumbers(_ books: [Item]) throws -> [BookLookup] {
        let inspector: FileInspector = try FileInspector(library: session.library)
        var lookups: [BookLookup] = books.map(BookLookup.init)
        let wanting: [(index: Int, file: ItemFile)] = books.indices.compactMap { index in
            guard lookups[index].isbn == nil, lookups[index].doi == nil, let file = books[index].mainFile,
                file.pageCount != nil, books[index].editedDetails.isDisjoint(with: ["isbn", "doi"])
            else { return nil }
            return (index, file)
        }
        let described: [Path: Item] = try session.operation.withProgress { progress in
            try inspector.descriptions(of: wanting.map(\.file.path), progress: progress)
        }
        for (index, file) in wanting {
            guard let item = described[file.path], item.mainFile?.hash == file.hash else { continue }
            let found: BookLookup = BookLookup(item)
            lookups[index].isbn = found.isbn
            lookups[index].doi = found.doi
        }
        return lookups
    }

    private func applied(_ lookups: [BookLookup]) throws -> [BookLookup] {
        var records: [Int: BookRecord] = [:]
        var covers: [Int: Path] = [:]
        for lookup in lookups {
            records[lookup.book.id] = lookup.comparison?.record
            covers[lookup.book.id] = lookup.cover
        }
        guard !records.isEmpty else { return lookups }
        let results: [Int: (RecordComparison, Item)] = try session.library.apply(records, covers: covers)
        return lookups.map { lookup in
            var lookup: BookLookup = lookup
            lookup.comparison = results[lookup.book.id]?.0
            lookup.book = results[lookup.book.id]?.1 ?? lookup.book
            return lookup
        }
    }
}
