import Documents
import LibraryStore
import Model
import Support
import TextStore
import TextTools

/// Reads the pages that have no text from their pictures, on every core. Each page is kept as soon as it is read.
package struct Recogniser {
    package struct Request {
        package let books: [Item]
        /// As the user named them. Empty for each book's own.
        package let languages: [String]
        package let pages: PageRange?

        package init(books: [Item], languages: [String], pages: PageRange?) {
            self.books = books
            self.languages = languages
            self.pages = pages
        }
    }

    package struct Outcome {
        package let book: Item
        /// As tesseract names them.
        package let languages: [String]
        /// Pages that gained text.
        package var pageCount: Int = 0
        /// Pages whose pictures had nothing to add.
        package var blankCount: Int = 0
        /// Pages that were passed over because an earlier run read them.
        package var earlierCount: Int = 0
        /// Pages that were to be read, and were not.
        package var leftCount: Int = 0
    }

    package struct Report {
        package var outcomes: [Outcome] = []
        package var problems: [Problem] = []
        package var wasInterrupted: Bool = false

        package var isComplete: Bool { problems.isEmpty && !wasInterrupted }
    }

    private struct Plan {
        let file: ItemFile
        let document: PageIndex.Document
        let job: DocumentPool.RecognitionJob
        var outcome: Outcome
    }

    /// For drawing a page, on top of what tesseract may take.
    private static let drawingTime: Int = 60

    private let library: Library
    private let index: PageIndex
    private let notice: (String) -> Void

    package init(library: Library, index: PageIndex, notice: @escaping (String) -> Void) {
        self.library = library
        self.index = index
        self.notice = notice
    }

    package func run(_ request: Request, progress: Progress.Handler) throws -> Report {
        let tesseract = try Tesseract()
        let named = request.languages.flatMap { $0.split { $0 == "+" || $0 == "," } }
        let chosen = try named.map { try tesseract.language(named: String($0)) }.uniqued()
        // Which pages have no text is known only once they are indexed.
        let only = request.books.count == 1 ? request.books.first?.book?.file?.hash ?? "" : nil
        let indexed = try Indexer(library: library, index: index).run(only: only, progress: progress)
        if let shortage = indexed.shortage { throw shortage }
        if indexed.wasInterrupted { throw Failure.cancelled }

        var report = Report(problems: indexed.problems)
        var plans: [Plan] = []
        let documents = try index.text.documents()
        let earlier = try library.recognisedLanguages()
        for book in request.books.uniqued(by: { $0.book?.file?.hash ?? String($0.id) }) {
            do {
                let (file, document) = try storedFile(of: book, among: documents)
                let range = try request.pages?.resolved(pageCount: file.pageCount ?? 0, title: book.title)
                let bare = try index.text.survey(of: document.id).pagesWorthRecognising.filter {
                    range?.contains($0) != false
                }
                let pages = bare.filter { page in
                    earlier[document.hash]?[page].map { !chosen.isEmpty && $0 != chosen.joined(separator: "+") } ?? true
                }
                let languages = try chosen.nonEmpty ?? (pages.isEmpty ? [] : [language(of: book, in: tesseract)])
                let job = DocumentPool.RecognitionJob(
                    source: DocumentSource(file.path, format: file.format), pages: pages,
                    recognition: Recognition(program: tesseract.program, languages: languages.joined(separator: "+")))
                let outcome = Outcome(
                    book: book, languages: languages, earlierCount: bare.count - pages.count, leftCount: pages.count)
                plans.append(Plan(file: file, document: document, job: job, outcome: outcome))
            } catch let failure as Failure where request.books.count > 1 && Self.isAboutOneBook(failure) {
                report.problems.append(Problem(source: book.title, failure))
            }
        }
        do {
            try carryOut(&plans, problems: &report.problems, progress: progress)
        } catch let failure as Failure where failure.kind == .cancelled {
            report.wasInterrupted = true
        }
        report.outcomes = plans.map(\.outcome)
        return report
    }

    private static func isAboutOneBook(_ failure: Failure) -> Bool {
        [.notFound, .invalid, .locked].contains(failure.kind)
    }

    private func carryOut(_ plans: inout [Plan], problems: inout [Problem], progress: Progress.Handler) throws {
        let total = plans.reduce(0) { $0 + $1.job.pages.count }
        var done = 0
        func showProgress() {
            progress(
                Progress("Recognising", done: done, of: total, detail: "\(done.grouped) of \(total.counted("page"))"))
        }
        let pool = DocumentPool(timeLimit: Double(Recognition.usualTimeLimit + Self.drawingTime))
        try pool.recognise(plans.map(\.job), whileWaiting: showProgress) { position, number, result in
            done += 1
            let plan = plans[position]
            switch result {
            case .failure(let failure):
                let failure = failure.during("recognise page \(number) of \(plan.outcome.book.title.quoted)")
                problems.append(Problem(source: plan.file.path.description, failure))
            case .success(let text):
                let isGain = try Cancellation.shielding { try keep(text, ofPage: number, in: plan) }
                plans[position].outcome.leftCount -= 1
                if isGain { plans[position].outcome.pageCount += 1 } else { plans[position].outcome.blankCount += 1 }
            }
        }
    }

    /// Returns whether the page gained text.
    private func keep(_ text: PageText, ofPage number: Int, in plan: Plan) throws -> Bool {
        guard try library.isIntact(plan.file) else {
            throw Failure(
                .file, "recognise \(plan.outcome.book.title.quoted)",
                because: "its file changed or went missing meanwhile",
                remedy: "Run `index`, and then `ocr \(plan.outcome.book.id)` again.")
        }
        let blank = PageText(blocks: [])
        let own = try index.text.ownText(ofPage: PageID.of(page: number, in: plan.document.id))
        let isGain = TextSurvey.isGain(text, over: own ?? blank)
        let page = RecognisedPage(
            number: number, languages: plan.job.recognition.languages, text: isGain ? text : blank)
        try library.keep(page, ofFile: plan.document.hash)
        try index.update([number], of: plan.document, from: library)
        return isGain
    }

    private func storedFile(of book: Item, among documents: [String: PageIndex.Document]) throws
        -> (ItemFile, PageIndex.Document)
    {
        let action = "recognise \(book.title.quoted)"
        guard let file = book.book?.file else {
            throw Failure(
                .notFound, action, because: "it has no file",
                remedy: "Give it one with `edit \(book.id) --file PATH`, or download it with `fetch \(book.id)`.")
        }
        guard file.format.hasFixedPages else {
            throw Failure(
                .invalid, action, because: "\(file.format) has no fixed pages to look at",
                remedy: "`ocr` is for scans in PDF, DjVu and CBZ files.")
        }
        guard file.hash == nil || file.pageCount != nil else {
            throw Failure(
                .locked, action, because: "it is locked with a password, and its text would be stored without one",
                remedy: "Import a copy that is not locked.")
        }
        guard try library.isIntact(file), let document = file.hash.flatMap({ documents[$0] }) else {
            throw Failure(
                .notFound, action, because: "its file \(file.path.exists ? "has changed" : "is missing"): \(file.path)",
                remedy: file.path.exists
                    ? "`index` takes in the change." : "Mount its drive, or import the file from where it is now.")
        }
        return (file, document)
    }

    private func language(of book: Item, in tesseract: Tesseract) throws -> String {
        let stated = book.details["language"]?.split { $0 == "," || $0 == ";" }.first.map { String($0) }
        guard let own = stated.flatMap({ ScanLanguage(named: $0) }) else { return try tesseract.usualLanguage() }
        if tesseract.languages.contains(own.code) { return own.code }
        let usual = try tesseract.usualLanguage()
        notice(
            "\(book.title.quoted) is in \(own.name), which tesseract lacks, so it is read as "
                + "\(ScanLanguage(named: usual)?.name ?? usual). To do better, run `sudo apt install \(own.debianPackage)` "
                + "and then `ocr \(book.id) --language \(own.code)`.")
        return usual
    }
}
