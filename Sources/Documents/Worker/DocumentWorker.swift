import CLinux
import Glibc
import Model
import Support

/// The process that runs the engines, so that a file which crashes or hangs one costs nothing else.
/// It answers requests on its standard input, which is a socket, until that closes.
package struct DocumentWorker {
    /// The first argument that makes the program a worker.
    package static let argument: String = "--document-worker"
    /// Room for the largest picture and for an engine's work on it.
    private static let memoryLimit: UInt = 2 << 30
    /// It halves a share of the processor.
    private static let niceness: Int32 = 3

    private let channel: Channel = Channel(.standardInput)
    /// With its status as it was just before opening.
    private var lastOpened: (source: DocumentSource, status: FileStatus, engine: any DocumentEngine)?
    private var pictureReader: PictureReader = PictureReader()
    /// Of the open file. Recognising a page takes seconds, and a reader may look at it again and again.
    private var lastRecognised: (page: Int, recognition: Recognition, map: PageMap)?
    private var hasGivenWay: Bool = false

    package static func run() -> Never {
        ChildProcess.endWithParent()
        shelf_limit_memory(memoryLimit)
        signal(SIGXFSZ, SIG_IGN)
        var worker = DocumentWorker()
        while let messages = worker.channel.receive() {
            for request in messages.compactMap(Request.init) {
                do { try worker.answer(request) } catch { worker.channel.send(Message(failure: error)) }
            }
        }
        _exit(0)
    }

    private mutating func answer(_ request: Request) throws(Failure) {
        switch request.question {
        case .tags: send(try TagReader(request.source).tags)
        case .tagCover: send(PictureBytes(bytes: try TagReader(request.source, keepsCover: true).cover))
        case .thumbnail(let width): send(PictureBytes(bytes: try Thumbnail.jpeg(of: request.source.path, width: width)))
        default: try answer(aboutBook: request)
        }
    }

    private mutating func answer(aboutBook request: Request) throws(Failure) {
        let source = request.source
        let engine: any DocumentEngine
        do {
            engine = try open(source)
        } catch {
            guard case .facts = request.question, error.kind == .locked, source.password == nil else { throw error }
            let title = Titles.fromName(of: source.path)
            return send(DocumentFacts(format: source.format, pageCount: nil, title: title, authors: ""))
        }
        func requirePage(_ number: Int) throws(Failure) {
            if number < 1 || number > engine.pageCount {
                throw .noPage(number, in: source, pageCount: engine.pageCount)
            }
        }
        let glance = Glance(avoided: request.avoided) { [channel] in channel.send(Message(glanceAt: $0)) }
        switch request.question {
        case .facts(let readingPages, let withText):
            var facts = engine.facts(readingPages: readingPages)
            if readingPages { facts.notePrintedNumbers(of: engine) }
            (engine as? PDFEngine)?.addNotes(to: &facts, glance: glance)
            if withText { facts.text = WholeText(of: engine) }
            if facts.text != nil { giveWayToStoring() }
            send(facts)
        case .cover: send(PictureBytes(bytes: try engine.cover()))
        case .tags, .tagCover, .thumbnail: throw .noEngine(for: source)
        case _ where engine.hasDRM: throw .protected(source)
        case .pageCount: send(engine.pageCount)
        case .navigation: send(Navigation(outline: engine.outline, printedPages: engine.printedPages))
        case .spine: send((engine as? EPUBEngine)?.spine ?? Spine(items: [], pageCount: engine.pageCount))
        case .pageInSpine(let item, let steps):
            send((engine as? EPUBEngine)?.page(at: Spine.Reference(index: item, steps: steps)) ?? 0)
        case .pointAt(let pointer): send((engine as? EPUBEngine)?.point(at: pointer) ?? TextPoint(page: 0))
        case .xpointerTo(let point): send(XPointerReply(pointer: (engine as? EPUBEngine)?.xpointer(to: point)))
        case .resource(let name): send(PictureBytes(bytes: try engine.resource(named: name)))
        case .pages(let numbers):
            engine.prepare(toRead: numbers)
            for number in numbers {
                try requirePage(number)
                send(try engine.page(number, glance: glance))
            }
        case .pageWithSpans(let number):
            try requirePage(number)
            send(try engine.pageWithSpans(number, glance: glance))
        case .picture(let number, let scale, let destination, let marks):
            try requirePage(number)
            guard var picture = try engine.picture(ofPage: number, scale: scale, changes: marks.changes) else {
                throw .noPicture(ofPage: number, in: source)
            }
            picture.paint(marks.additions)
            send(Self.write(picture, to: destination))
        case .recognition(let number, let recognition):
            try requirePage(number)
            guard let picture = try engine.picture(ofPage: number, scale: .forRecognition) else {
                throw .noPicture(ofPage: number, in: source)
            }
            let text = try pictureReader.text(in: picture, by: recognition, name: "page \(number) of \(source.path)")
            send(Page(number: number, label: "", text: text))
        case .areas(let number, let text, let stretches, let recognition):
            try requirePage(number)
            let map: PageMap? = try map(ofPage: number, of: source, in: engine, by: recognition, glance: glance)
            let translated: PageMap? = map?.translated(to: text)
            send(StretchAreas(areas: stretches.map { translated?.areas(of: $0) ?? [] }))
        case .annotations(let number):
            if let number { try requirePage(number) }
            send(engine.annotations(onPage: number, glance: glance))
        case .annotatedCopy(let marks, let hash, let book, let file):
            guard let pdf = engine as? PDFEngine else { throw .noEngine(for: source) }
            for number in marks.keys { try requirePage(number) }
            try pdf.writeCopy(with: marks, hash: hash, book: book, to: file, glance: glance)
            send(engine.pageCount)
        }
    }

    private mutating func map(
        ofPage number: Int, of source: DocumentSource, in engine: any DocumentEngine, by recognition: Recognition?,
        glance: Glance
    ) throws(Failure) -> PageMap? {
        guard let recognition else { return try engine.map(ofPage: number, glance: glance) }
        if let lastRecognised, lastRecognised.page == number, lastRecognised.recognition == recognition {
            return lastRecognised.map
        }
        guard let picture = try engine.picture(ofPage: number, scale: .forRecognition) else { return nil }
        let map: PageMap = try pictureReader.map(of: picture, by: recognition, name: "page \(number) of \(source.path)")
        lastRecognised = (number, recognition, map)
        return map
    }

    /// One thread stores the whole texts of all workers. With no more than their share of the cores it would fall
    /// behind, and finish alone.
    private mutating func giveWayToStoring() {
        if !exchange(&hasGivenWay, with: true) { nice(Self.niceness) }
    }

    private func send(_ reply: some WorkerReply) { channel.send(Message(reply: reply)) }

    private static func write(_ picture: any PagePicture, to file: Path) -> PictureOutcome {
        do { try picture.writePNG(to: file) } catch { return .notWritten(error) }
        return .written(picture.size)
    }

    private mutating func open(_ source: DocumentSource) throws(Failure) -> any DocumentEngine {
        let status = try source.path.requireStatus()
        if let lastOpened, lastOpened.source == source, lastOpened.status == status { return lastOpened.engine }
        lastOpened = nil
        lastRecognised = nil
        guard let engineType = DocumentFormats.engine(for: source.format) else { throw .noEngine(for: source) }
        // Reading a named pipe would wait for ever.
        guard status.kind == .file else {
            throw .damaged(source, because: "it is not \(source.format.withArticle), nor even a file")
        }
        try SizeLimit.book.check(status.size, reading: source.path.description)
        let engine = try engineType.init(source, status: status)
        lastOpened = (source, status, engine)
        return engine
    }
}
