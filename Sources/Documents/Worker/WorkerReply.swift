import Model
import Support

/// A value that a worker sends back.
protocol WorkerReply {
    init(from message: inout Message)
    func write(to message: inout Message)
}

extension Message {
    init(reply: some WorkerReply) {
        self.init()
        add(0)
        reply.write(to: &self)
    }

    init(failure: Failure) {
        self.init()
        add(1)
        failure.write(to: &self)
    }

    func result<Value: WorkerReply>() -> Result<Value, Failure> {
        var fields = self
        return fields.takeNumber() == 0 ? .success(Value(from: &fields)) : .failure(Failure(from: &fields))
    }
}

extension Failure: WorkerReply {
    init(from message: inout Message) {
        let kind = Kind(rawValue: message.takeText()) ?? .damaged
        self.init(kind, message.takeText(), because: message.takeText(), remedy: message.takeText())
    }

    func write(to message: inout Message) {
        for field in [kind.rawValue, action, reason, remedy] { message.add(field) }
    }
}

extension Int: WorkerReply {
    init(from message: inout Message) { self = message.takeNumber() }
    func write(to message: inout Message) { message.add(self) }
}

extension DocumentFacts: WorkerReply {
    init(from message: inout Message) {
        let format = FileFormat(message.takeText())
        let count = message.takeNumber()
        self.init(
            format: format, pageCount: count > 0 ? count : nil, title: message.takeText(), authors: message.takeText())
        isTitleFromName = message.takeFlag()
        hasCover = message.takeFlag()
        hasDRM = message.takeFlag()
        details = Dictionary(message.takeList { ($0.takeText(), $0.takeText()) }) { first, _ in first }
        printedDetails = message.takeList { $0.takeText() }
        tags = message.takeList { $0.takeText() }
        notices = message.takeList { $0.takeText() }
        notes = message.takeList { ImportedNotes.Entry(from: &$0) }
        annotatedCopy = message.takeList { AnnotatedCopyClues(from: &$0) }.first
        calibreBookmarks = Array(message.takeBytes())
        text = message.isAtEnd ? nil : WholeText(from: &message)
    }

    func write(to message: inout Message) {
        message.add(format.name)
        message.add(pageCount ?? 0)
        message.add(title)
        message.add(authors)
        for flag in [isTitleFromName, hasCover, hasDRM] { message.add(flag) }
        message.add(list: details) { message, detail in
            message.add(detail.key)
            message.add(detail.value)
        }
        message.add(list: printedDetails) { $0.add($1) }
        message.add(list: tags) { $0.add($1) }
        message.add(list: notices) { $0.add($1) }
        message.add(list: notes) { $1.write(to: &$0) }
        message.add(list: annotatedCopy.map { [$0] } ?? []) { $1.write(to: &$0) }
        message.add(bytes: calibreBookmarks)
        text?.write(to: &message)
    }
}

extension Page: WorkerReply {
    init(from message: inout Message) {
        self.init(number: message.takeNumber(), label: message.takeText(), text: PageText(stored: message.takeText()))
    }

    func write(to message: inout Message) {
        message.add(number)
        message.add(label)
        message.add(text.stored)
    }
}

/// What became of a page that could be drawn.
enum PictureOutcome: WorkerReply {
    case written(PictureSize)
    /// The fault is the destination's, not the book's.
    case notWritten(Failure)

    init(from message: inout Message) {
        self =
            message.takeNumber() == 0
            ? .written(PictureSize(width: message.takeNumber(), height: message.takeNumber()))
            : .notWritten(Failure(from: &message))
    }

    func write(to message: inout Message) {
        switch self {
        case .written(let size):
            for number in [0, size.width, size.height] { message.add(number) }
        case .notWritten(let failure):
            message.add(1)
            failure.write(to: &message)
        }
    }
}

/// A picture as the book holds it, if it does.
struct PictureBytes: WorkerReply {
    let bytes: [UInt8]?

    init(bytes: [UInt8]?) { self.bytes = bytes }
    init(from message: inout Message) { bytes = Array(message.takeBytes()).nonEmpty }
    func write(to message: inout Message) { message.add(bytes: bytes ?? []) }
}

extension Navigation: WorkerReply {
    init(from message: inout Message) {
        let outline: [OutlineEntry] = message.takeList { message in
            let title = message.takeText()
            let page = message.takeNumber()
            return OutlineEntry(
                title: title, page: page > 0 ? page : nil, block: max(0, message.takeNumber()),
                depth: message.takeNumber().clamped(to: 0...SizeLimit.nesting))
        }
        let printedPages: [PrintedPage] = message.takeList {
            PrintedPage(label: $0.takeText(), page: max(1, $0.takeNumber()), block: max(0, $0.takeNumber()))
        }
        self.init(outline: outline, printedPages: printedPages)
    }

    func write(to message: inout Message) {
        message.add(list: outline) { message, entry in
            message.add(entry.title)
            for number in [entry.page ?? 0, entry.block, entry.depth] { message.add(number) }
        }
        message.add(list: printedPages) { message, printed in
            message.add(printed.label)
            for number in [printed.page, printed.block] { message.add(number) }
        }
    }
}
