import CPoppler
import Glibc
import Model
import Support

/// The process that runs poppler, so that a PDF which crashes or hangs it costs nothing else.
/// It answers requests on its standard input, which is a socket, until that closes.
package struct DocumentWorker {
    /// The first argument that makes the program a worker.
    package static let argument: String = "--pdf-worker"
    /// Room for the largest picture and for poppler's work on it.
    private static let memoryLimit: UInt = 2 << 30
    /// For fewer pages, copying a file costs more than it saves.
    private static let fewestPagesWorthCopy: Int = 8

    private let channel: Channel = Channel(.standardInput)
    private var lastOpened: PopplerFile?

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
        let file: PopplerFile
        do {
            file = try open(request.source)
        } catch {
            guard case .facts = request.question, error.kind == .locked, request.source.password == nil else {
                throw error
            }
            return send(DocumentFacts(pageCount: nil, title: Titles.fromName(of: request.source.path), authors: ""))
        }
        switch request.question {
        case .facts: send(file.facts)
        case .pageCount: send(file.pageCount)
        case .outline: send(file.outline)
        case .pages(let numbers):
            if numbers.count >= Self.fewestPagesWorthCopy { file.prepareForMuchText() }
            for number in numbers {
                let page = try file.pageForText(number)
                send(Page(number: number, label: page.label ?? String(number), text: PageText(page.fragments)))
            }
        case .picture(let number, let scale, let destination):
            let picture = try Picture(of: file.pageForDrawing(number), scale: scale)
            try picture.writePNG(to: destination)
            send(picture.size)
        }
    }

    private func send(_ reply: some Reply) { channel.send(Message(reply: reply)) }

    private mutating func open(_ source: DocumentSource) throws(Failure) -> PopplerFile {
        let status = try source.path.requireStatus()
        if let lastOpened, lastOpened.source == source, lastOpened.status == status { return lastOpened }
        lastOpened = nil
        let file = try PopplerFile(source, status: status)
        lastOpened = file
        return file
    }
}
