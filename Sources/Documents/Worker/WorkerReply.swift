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
    }

    func write(to message: inout Message) {
        message.add(format.name)
        message.add(pageCount ?? 0)
        message.add(title)
        message.add(authors)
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

extension [OutlineEntry]: WorkerReply {
    init(from message: inout Message) {
        self = []
        while !message.isAtEnd {
            let title = message.takeText()
            let page = message.takeNumber()
            let depth = message.takeNumber()
            append(
                OutlineEntry(title: title, page: page > 0 ? page : nil, depth: depth.clamped(to: 0...SizeLimit.nesting))
            )
        }
    }

    func write(to message: inout Message) {
        for entry in self {
            message.add(entry.title)
            message.add(entry.page ?? 0)
            message.add(entry.depth)
        }
    }
}
