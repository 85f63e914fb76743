import CXML
import Support
import TextTools

/// One run of libxml2's XML or HTML parser over UTF-8 text. It builds no tree.
///
/// libxml2 loads DTDs and finds entities through handlers. It is given none for either, so a text can make it
/// neither open nor expand anything.
final class MarkupParser {
    enum Language {
        case xml, html
        /// XML in which Word's own elements are given as spans.
        case xhtml
        /// XML that is read on past its faults.
        case faultyXML
    }

    enum Event {
        /// In XML, the name is without its prefix.
        case start(name: String, attributes: Attributes, line: Int)
        case end(name: String)
        /// A run of text may come in several parts. The bytes last only as long as the call.
        case text(UnsafeRawBufferPointer)
    }

    typealias Receiver = (Event) throws(Failure) -> Void

    private static let tagLimit: SizeLimit = SizeLimit(megabytes: 4, subject: "one tag")
    // libxml2 takes quadratic time in each of these.
    private static let attributeLimit: CountLimit = CountLimit(256, "attributes in one tag")
    private static let namespaceLimit: CountLimit = CountLimit(256, "namespaces at once")
    private static let nameLimit: CountLimit = CountLimit(10_000, "different names")

    private let library: LibXML
    private let context: xmlParserCtxtPtr
    private let language: Language
    private let name: String
    private let receiver: Receiver
    private var unread: ArraySlice<UInt8>
    private var piece: ArraySlice<UInt8> = []
    private var bytesSinceEvent: Int = 0
    /// Where the next tag begins. By the time that libxml2 reports a tag, it has moved to its end.
    private var lineAfterEvent: Int?
    private var failure: Failure?
    private var fault: XMLFault?

    /// Returns the fault that ended an XML text early. HTML has none, since its parser mends them.
    /// - Parameter name: What to call the text in a message.
    static func parse(
        _ text: ArraySlice<UInt8>, as language: Language, name: String, receiver: @escaping Receiver
    ) throws(Failure) -> XMLFault? {
        try MarkupParser(text, language: language, name: name, receiver: receiver).run()
    }

    private init(_ text: ArraySlice<UInt8>, language: Language, name: String, receiver: @escaping Receiver)
        throws(Failure)
    {
        library = try LibXML.load()
        guard let context = language == .html ? library.htmlNewParserCtxt() : library.xmlNewParserCtxt() else {
            throw Failure(
                .limit, "read \(name)", because: "there is no memory left", remedy: "Close some programs and try again."
            )
        }
        self.context = context
        self.language = language
        self.name = name
        self.receiver = receiver
        unread = text
    }

    deinit { library.xmlFreeParserCtxt(context) }

    private func run() throws(Failure) -> XMLFault? {
        let owner: UnsafeMutableRawPointer = Unmanaged.passUnretained(self).toOpaque()
        context.pointee.sax.pointee = Self.handlers(for: language)
        context.pointee.userData = owner
        let read: xmlInputReadCallback = { owner, buffer, room in
            MarkupParser.at(owner)?.fill(UnsafeMutableRawBufferPointer(start: buffer, count: Int(room))) ?? 0
        }
        // The text is decoded already, whatever it declares. Our limits replace libxml2's, as they can be named.
        let options: Int32 = Int32(XML_PARSE_NONET.rawValue | XML_PARSE_IGNORE_ENC.rawValue | XML_PARSE_HUGE.rawValue)
        let document: xmlDocPtr? =
            switch language {
            case .xml, .xhtml: library.xmlCtxtReadIO(context, read, nil, owner, nil, nil, options)
            case .faultyXML:
                library.xmlCtxtReadIO(context, read, nil, owner, nil, nil, options | Int32(XML_PARSE_RECOVER.rawValue))
            case .html: library.htmlCtxtReadIO(context, read, nil, owner, nil, "UTF-8", options)
            }
        library.xmlFreeDoc(document)
        if let failure { throw failure }
        return fault
    }

    private static func handlers(for language: Language) -> xmlSAXHandler {
        var handlers: xmlSAXHandler = xmlSAXHandler()
        // Without this mark, errors would be printed instead of handed over.
        handlers.initialized = XML_SAX2_MAGIC
        handlers.serror = { MarkupParser.at($0)?.note($1?.pointee) }
        switch language {
        case .xml, .faultyXML:
            handlers.startElementNs = { owner, tag, _, _, _, _, count, _, list in
                MarkupParser.at(owner)?.start(String(xml: tag), attributes: Attributes(xml: list, count: Int(count)))
            }
            handlers.endElementNs = { owner, tag, _, _ in MarkupParser.at(owner)?.send(.end(name: String(xml: tag))) }
        case .xhtml:
            handlers = Self.handlers(for: .xml)
            handlers.startElementNs = { owner, tag, prefix, _, _, _, count, _, list in
                let isOfOffice: Bool = prefix != nil && HTMLRepair.isOfOffice(prefix: String(xml: prefix).utf8)
                MarkupParser.at(owner)?.start(
                    isOfOffice ? "span" : String(xml: tag), attributes: Attributes(xml: list, count: Int(count)))
            }
        case .html:
            handlers.startElement = { MarkupParser.at($0)?.start(String(xml: $1), attributes: Attributes(html: $2)) }
            handlers.endElement = { MarkupParser.at($0)?.send(.end(name: String(xml: $1))) }
        }
        handlers.characters = { MarkupParser.at($0)?.send(.text(UnsafeRawBufferPointer(start: $1, count: Int($2)))) }
        handlers.ignorableWhitespace = handlers.characters
        handlers.comment = { owner, _ in MarkupParser.at(owner)?.advance() }
        handlers.processingInstruction = { owner, _, _ in MarkupParser.at(owner)?.advance() }
        handlers.internalSubset = { owner, _, _, _ in MarkupParser.at(owner)?.refuseDeclarations() }
        return handlers
    }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> MarkupParser? {
        pointer.map { Unmanaged<MarkupParser>.fromOpaque($0).takeUnretainedValue() }
    }

    private var line: Int { Int(context.pointee.input?.pointee.line ?? 1) }
    private var hasEnded: Bool { failure != nil || fault != nil }

    /// libxml2 asks for a few kilobytes at a time, so this is also where it is stopped in the middle of a tag.
    private func fill(_ buffer: UnsafeMutableRawBufferPointer) -> Int32 {
        attempt { () throws(Failure) in
            try Self.tagLimit.check(bytesSinceEvent, reading: "the tag at line \(lineAfterEvent ?? line) of \(name)")
            // Its list has up to five places for each attribute, and doubles when it is nearly full.
            try Self.attributeLimit.check(Int(context.pointee.maxatts) / 16, reading: name)
            try Self.namespaceLimit.check(Int(context.pointee.nsNr) / 2, reading: name)
            try Self.nameLimit.check(Int(library.xmlDictSize(context.pointee.dict)), reading: name)
        }
        guard !hasEnded else { return 0 }
        // XML forbids control characters, but one in a name should not cost the whole text.
        while piece.isEmpty, let next = unread.takePiece() {
            var text: String = String(decoding: next, as: UTF8.self).sanitized
            piece = text.withUTF8 { ArraySlice($0) }
        }
        let part: ArraySlice<UInt8> = piece.prefix(buffer.count)
        part.withUnsafeBytes { buffer.copyMemory(from: $0) }
        piece = piece[part.endIndex...]
        bytesSinceEvent += part.count
        return Int32(clamping: part.count)
    }

    private func start(_ tag: String, attributes: Attributes) {
        attempt { () throws(Failure) in try Self.attributeLimit.check(attributes.count, reading: name) }
        let start: Int = lineAfterEvent ?? line
        lineAfterEvent = line
        send(.start(name: tag, attributes: attributes, line: start))
    }

    private func send(_ event: Event) {
        advance()
        attempt { () throws(Failure) in try receiver(event) }
    }

    private func advance() {
        bytesSinceEvent = 0
        // The space before the root is not reported, so no earlier event says where that begins.
        if lineAfterEvent != nil { lineAfterEvent = line }
    }

    private func note(_ error: xmlError?) {
        guard language == .xml || language == .xhtml, !hasEnded, let error, error.level == XML_ERR_FATAL else { return }
        let isAtEnd: Bool = context.pointee.input.map { $0.pointee.cur == $0.pointee.end } ?? true
        fault = XMLFault(error, isAtEnd: isAtEnd && piece.isEmpty && unread.isEmpty)
    }

    /// It is called for any DOCTYPE, just before the `[` of its declarations if it has some.
    private func refuseDeclarations() {
        guard language != .html, context.pointee.input?.pointee.cur?.pointee == UInt8(ascii: "[") else { return }
        attempt { () throws(Failure) in
            throw Failure(
                .invalid, "read \(name)", because: "it declares entities or elements of its own",
                remedy: "Remove its <!DOCTYPE …> part.")
        }
        library.xmlStopParser(context)
    }

    /// An error cannot be thrown through C. It is kept, and the parser gets no more input.
    private func attempt(_ work: () throws(Failure) -> Void) {
        guard !hasEnded else { return }
        do { try work() } catch { failure = error }
    }
}
