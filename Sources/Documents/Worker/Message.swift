import Model
import Support

/// What passes between Shelf and a worker: numbers and byte strings, taken in the order in which they were added.
///
/// A worker may have been corrupted by its PDF, so a field that is missing reads as zero or empty.
struct Message {
    private(set) var bytes: [UInt8]
    private var offset: Int = 0

    init(bytes: [UInt8] = []) { self.bytes = bytes }

    var isAtEnd: Bool { offset >= bytes.count }

    mutating func add(_ number: Int) { withUnsafeBytes(of: number) { bytes += $0 } }
    mutating func add(_ text: String) { add(bytes: Array(text.utf8)) }

    mutating func add(bytes field: [UInt8]) {
        add(field.count)
        bytes += field
    }

    mutating func takeNumber() -> Int {
        let field = take(MemoryLayout<Int>.size)
        return field.count == MemoryLayout<Int>.size ? field.withUnsafeBytes { $0.loadUnaligned(as: Int.self) } : 0
    }

    mutating func takeBytes() -> ArraySlice<UInt8> { take(takeNumber()) }
    mutating func takeText() -> String { String(decoding: takeBytes(), as: UTF8.self) }

    private mutating func take(_ count: Int) -> ArraySlice<UInt8> {
        let field = bytes[offset...].prefix(max(0, count))
        offset += field.count
        return field
    }
}

/// A value that a worker sends back.
protocol Reply {
    init(from message: inout Message)
    func write(to message: inout Message)
}

extension Message {
    init(reply: some Reply) {
        self.init()
        add(0)
        reply.write(to: &self)
    }

    init(failure: Failure) {
        self.init()
        add(1)
        for field in [failure.kind.rawValue, failure.action, failure.reason, failure.remedy] { add(field) }
    }

    func result<Value: Reply>() -> Result<Value, Failure> {
        var fields = self
        if fields.takeNumber() == 0 { return .success(Value(from: &fields)) }
        let kind = Failure.Kind(rawValue: fields.takeText()) ?? .damaged
        return .failure(Failure(kind, fields.takeText(), because: fields.takeText(), remedy: fields.takeText()))
    }
}

extension Int: Reply {
    init(from message: inout Message) { self = message.takeNumber() }
    func write(to message: inout Message) { message.add(self) }
}

extension DocumentFacts: Reply {
    init(from message: inout Message) {
        let count = message.takeNumber()
        self.init(pageCount: count > 0 ? count : nil, title: message.takeText(), authors: message.takeText())
    }

    func write(to message: inout Message) {
        message.add(pageCount ?? 0)
        message.add(title)
        message.add(authors)
    }
}

extension Page: Reply {
    init(from message: inout Message) {
        self.init(number: message.takeNumber(), label: message.takeText(), text: PageText(stored: message.takeText()))
    }

    func write(to message: inout Message) {
        message.add(number)
        message.add(label)
        message.add(text.stored)
    }
}

extension PictureSize: Reply {
    init(from message: inout Message) { self.init(width: message.takeNumber(), height: message.takeNumber()) }

    func write(to message: inout Message) {
        message.add(width)
        message.add(height)
    }
}

extension [OutlineEntry]: Reply {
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
