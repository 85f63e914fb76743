import LibraryStore
import Maintenance
import Model
import Services
import Support
import TextTools

/// Asks the services about some books: by DOI, then by ISBN, then by title. It changes no item, and what it has found
/// stands if it is stopped.
final class LookupRun {
    /// After so many failures in a row a service is taken to be down.
    private static let mostFailures: Int = 3
    private static let coverServer: String = "the cover server"

    private(set) var lookups: [BookLookup]
    private(set) var problems: [Problem] = []
    private let library: Library
    private let operation: Operation
    private let openLibrary: OpenLibrary
    private let crossref: Crossref
    private let isBulk: Bool
    private let fetchesCovers: Bool
    private var failures: [String: Int] = [:]
    private var settledCount: Int = 0

    init(_ lookups: [BookLookup], in session: Session, isBulk: Bool, fetchesCovers: Bool) throws {
        let settings: Settings = try session.settings
        self.lookups = lookups
        self.isBulk = isBulk
        self.fetchesCovers = fetchesCovers
        library = try session.library
        operation = session.operation
        openLibrary = OpenLibrary(settings: settings, pacers: session.bookPacers)
        crossref = Crossref(settings: settings, pacers: session.bookPacers)
        for pacer in session.bookPacers.all {
            pacer.isPatient = isBulk
            pacer.onBackingOff = { [weak self] in self?.show("", "asked to slow down: waiting \(Int($0.rounded())) s") }
        }
    }

    func askByIdentifiers() throws {
        for index in lookups.indices {
            guard let doi = lookups[index].doi else { continue }
            guard let found = try ask(about: [index], by: .doi, { try crossref.work(doi) }) else { continue }
            try settle(index, found, otherwise: "Crossref does not know the DOI \(doi).")
            try fetchCover(for: index)
        }
        let numbered: [Int] = lookups.indices.filter { isOpen($0) && lookups[$0].isbn != nil }
        for batch in numbered.chunks(of: OpenLibrary.batchSize) {
            let numbers: [BookNumber] = batch.compactMap { lookups[$0].isbn }
            guard let found = try ask(about: Array(batch), by: .isbn, { try openLibrary.editions(numbers) }) else {
                continue
            }
            for (index, number) in zip(batch, numbers) {
                try settle(index, found[number], otherwise: "Open Library does not know the ISBN \(number.digits).")
            }
            for index in batch { try fetchCover(for: index) }
        }
    }

    /// A bulk look-up takes a sure match. Any other leaves the candidates to be chosen from.
    func askByTitles() throws {
        for index in lookups.indices where isOpen(index) {
            let book: Item = lookups[index].book
            guard let works = try ask(about: [index], by: .title, { try works(like: book) }) else { continue }
            let sure: [BookRecord] = works.filter { $0.isSurely(book) }
            lookups[index].candidates = sure + works.filter { !sure.contains($0) }
            lookups[index].state = works.isEmpty ? .unknown : .doubtful
            settledCount += 1
            if isBulk && sure.count == 1 { try take(candidate: 0, for: index) }
        }
    }

    func take(candidate position: Int, for index: Int) throws {
        guard let record = lookups[index].candidates[safe: position] else { return }
        lookups[index].comparison = try library.compare(lookups[index].book, with: record)
        lookups[index].state = .found
        lookups[index].pick = position + 1
        try fetchCover(for: index)
    }

    private func isOpen(_ index: Int) -> Bool {
        lookups[index].state == .notAsked && !(lookups[index].clue == nil && lookups[index].doi != nil)
    }

    private func works(like book: Item) throws -> [BookRecord] {
        // The search wants every word, and the catalogue may lack a subtitle or a remark in brackets.
        let end: String.Index? = [":", " (", " [", " - "].compactMap { book.title.firstRange(of: $0)?.lowerBound }.min()
        let title: String = end.flatMap { book.title[..<$0].trimmed.nonEmpty } ?? book.title
        let works: [BookRecord] = try openLibrary.works(titled: title, by: book.creators.first)
        guard works.isEmpty, !book.creators.isEmpty else { return works }
        // The author may be spelled otherwise there, or be a wrong guess.
        return try openLibrary.works(titled: title, by: nil)
    }

    private func settle(_ index: Int, _ record: BookRecord?, otherwise remark: String) throws {
        guard let record else { return lookups[index].remarks.append(remark) }
        let book: Item = lookups[index].book
        let comparison: RecordComparison = try Cancellation.shielding { try library.compare(book, with: record) }
        settledCount += 1
        let name: String = record.source == .crossref ? "DOI" : "ISBN"
        // A number that the user has typed counts for more than a title that was guessed.
        let isVouchedFor: Bool =
            comparison.rows.first?.isChange == true && book.editedDetails.contains(name.lowercased())
        if !isVouchedFor, record.isUnrelated(to: book) {
            lookups[index].remarks.append("Its \(name) may be wrong: that record has another title and author.")
            if isBulk {
                lookups[index].candidates = [record]
                lookups[index].state = .doubtful
                return
            }
        }
        lookups[index].comparison = comparison
        lookups[index].state = .found
    }

    /// Nil if the service failed, which ends a look-up of one book.
    private func ask<Value>(about indices: [Int], by clue: BookLookup.Clue, _ request: () throws -> Value) throws
        -> Value?
    {
        let service: String = (clue == .doi ? BookRecord.Source.crossref : .openLibrary).name
        guard failures[service, default: 0] < Self.mostFailures, let first = indices.first else { return nil }
        show(service, lookups[first].book.title)
        let result: Result<Value, Failure> = try Failure.catching(request)
        for index in indices { lookups[index].clue = clue }
        if case .failure(let failure) = result {
            guard isBulk else { throw failure }
            for index in indices { lookups[index].state = .failed }
            settledCount += indices.count
        }
        return noting(result, of: service, about: indices)
    }

    private func fetchCover(for index: Int) throws {
        guard fetchesCovers, let comparison = lookups[index].comparison, comparison.wantsCover,
            let cover = comparison.record.cover, failures[Self.coverServer, default: 0] < Self.mostFailures
        else { return }
        show(Self.coverServer, "the cover of \(comparison.record.title ?? comparison.book.title)")
        let result = try Failure.catching { () throws -> Path? in
            guard let (bytes, picture) = try openLibrary.cover(cover) else { return nil }
            let file: Path = FileStore(folder: library.folder)
                .path(hash: Digest.of(bytes), fileExtension: picture.fileExtension)
            try file.parent.createFolder()
            try file.writeAtomically(bytes)
            return file
        }
        lookups[index].cover = noting(result, of: Self.coverServer, about: [index]) ?? nil
    }

    private func noting<Value>(_ result: Result<Value, Failure>, of service: String, about indices: [Int]) -> Value? {
        guard case .failure(let failure) = result else {
            failures[service] = 0
            return try? result.get()
        }
        failures[service, default: 0] += 1
        let title: String = indices.first.map { lookups[$0].book.title.quoted } ?? ""
        problems.append(Problem(source: title + (indices.count > 1 ? " and \(indices.count - 1) more" : ""), failure))
        if failures[service] == Self.mostFailures {
            let message: String = "It failed \(Self.mostFailures) times in a row, and was asked no more."
            problems.append(Problem(source: service.capitalizingFirst, message: message))
        }
        return nil
    }

    private func show(_ service: String, _ detail: String) {
        if isBulk {
            operation.report(.progress(Progress("Looking up", done: settledCount, of: lookups.count, detail: detail)))
        } else if !service.isEmpty {
            operation.report(.waiting(service))
        }
    }
}
