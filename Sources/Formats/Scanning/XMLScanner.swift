import CExpat
import Support
import TextTools

/// Reports the elements of an XML text, through expat. It expands no entities of the text's own and opens nothing.
final class XMLScanner {
    struct Element {
        /// The names from the root down to this element, in lower case and without prefixes.
        let path: [String]
        let attributes: [String: String]
        let line: Int
        /// Its own text, without that of its children.
        var text: Bytes = []
    }

    struct SyntaxError {
        let line: Int
        let reason: String
    }

    private let parser: XML_Parser
    private let source: Source
    private var open: [Element] = []
    private var ended: [Element] = []
    private var failure: Failure?
    /// Expat remembers every name that it meets.
    private var nameCount: Int = 0
    /// Expat reads an unfinished tag again with each piece, which would take quadratic time.
    private var bytesSinceEvent: Int = 0
    private var skippedLines: Int = 0

    init(source: Source) throws(Failure) {
        guard let parser = XML_ParserCreate("UTF-8") else {
            throw Failure(.limit, "read \(source.name)", because: "there is no memory left", remedy: "Try again.")
        }
        self.parser = parser
        self.source = source
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { XMLScanner.at($0)?.start($1, attributes: $2) }
        XML_SetEndElementHandler(parser) { scanner, _ in XMLScanner.at(scanner)?.end() }
        XML_SetCharacterDataHandler(parser) {
            XMLScanner.at($0)?.add(UnsafeRawBufferPointer(start: $1, count: Int($2)))
        }
        XML_SetStartDoctypeDeclHandler(parser) { scanner, _, _, _, hasDeclarations in
            if hasDeclarations != 0 { XMLScanner.at(scanner)?.refuseDeclarations() }
        }
    }

    deinit { XML_ParserFree(parser) }

    /// The encoding that `<?xml … encoding="…"?>` names, unless it is one that the bytes show better.
    static func declaredEncoding(of bytes: [UInt8]) -> String? {
        let start = bytes.prefix(1024).drop(while: \.isSpace).prefix { !$0.equals(">") }
        let words = start.split { $0.isSpace || "\"'=?".utf8.contains($0) }.map(\.string)
        guard start.begins(with: "<?xml"), let name = words.drop(while: { $0 != "encoding" }).dropFirst().first,
            !["utf", "us-ascii"].contains(where: name.lowercased().hasPrefix)
        else { return nil }
        // Files that claim Latin-1 mostly hold its superset.
        return name.lowercased() == "iso-8859-1" ? "windows-1252" : name
    }

    /// Hands over each element once it has ended, up to the first fault, which is returned.
    func scan(_ text: Bytes, _ body: (Element) throws(Failure) -> Void) throws(Failure) -> SyntaxError? {
        // Parsing would take seconds to reach this limit.
        let tags = text.withUnsafeBufferPointer { bytes in
            bytes.indices.dropLast().count { bytes[$0].equals("<") && bytes[$0 + 1].isLetter }
        }
        try ListLimit.check(tags, "elements and attributes", atMost: ListLimit.values, in: source)
        var rest = text.drop(while: \.isSpace)
        var blank = text[..<rest.startIndex]
        while let line = blank.takeLine() { skippedLines += line.endIndex < rest.startIndex ? 1 : 0 }
        while let piece = rest.takePiece() {
            // XML forbids control characters, but one in a name should not cost the list.
            let clean = piece.string.sanitized
            bytesSinceEvent += piece.count
            let status = XML_Parse(parser, clean, Int32(clamping: clean.utf8.count), rest.isEmpty ? 1 : 0)
            if let failure { throw failure }
            try SizeLimit.line.check(bytesSinceEvent, reading: "the tag at line \(line) of \(source.name)")
            for element in ended { try body(element) }
            ended.removeAll(keepingCapacity: true)
            if status == XML_STATUS_ERROR {
                let reason = XML_ErrorString(XML_GetErrorCode(parser)).map { String(cString: $0) }
                return SyntaxError(line: line, reason: reason ?? "unknown fault")
            }
        }
        return nil
    }

    private var line: Int { Int(clamping: XML_GetCurrentLineNumber(parser)) + skippedLines }

    private static func at(_ pointer: UnsafeMutableRawPointer?) -> XMLScanner? {
        let scanner = pointer.map { Unmanaged<XMLScanner>.fromOpaque($0).takeUnretainedValue() }
        scanner?.bytesSinceEvent = 0
        return scanner
    }

    private func start(_ name: UnsafePointer<CChar>?, attributes list: UnsafeMutablePointer<UnsafePointer<CChar>?>?) {
        var attributes: [String: String] = [:]
        var next = list
        while let pair = next, let key = pair[0], let value = pair[1] {
            attributes[String(cString: key)] = String(cString: value)
            next = pair + 2
        }
        let local = name.flatMap { String(cString: $0).utf8.split(separator: UInt8(ascii: ":")).last } ?? "".utf8[...]
        let path = (open.last?.path ?? []) + [Substring(local).lowercased()]
        open.append(Element(path: path, attributes: attributes, line: line))
        nameCount += 1 + attributes.count
        stopIfFailing { () throws(Failure) in
            try ListLimit.check(open.count, "levels of nesting", atMost: SizeLimit.nesting, in: source)
            try ListLimit.check(nameCount, "elements and attributes", atMost: ListLimit.values, in: source)
        }
    }

    private func end() {
        if let element = open.popLast() { ended.append(element) }
    }

    private func add(_ text: UnsafeRawBufferPointer) {
        // The indentation between children adds up in a long list.
        guard let last = open.indices.last, !open[last].text.isEmpty || !text.allSatisfy(\.isSpace) else { return }
        open[last].text += text
        stopIfFailing { () throws(Failure) in
            try SizeLimit.line.check(open[last].text.count, reading: "the text at line \(line) of \(source.name)")
        }
    }

    private func refuseDeclarations() {
        stopIfFailing { () throws(Failure) in
            throw Failure(
                .invalid, "read \(source.name)", because: "it declares entities or elements of its own",
                remedy: "Remove its <!DOCTYPE …> part.")
        }
    }

    /// An error cannot be thrown through C.
    private func stopIfFailing(_ check: () throws(Failure) -> Void) {
        do {
            try check()
        } catch {
            failure = failure ?? error
            XML_StopParser(parser, 0)
        }
    }
}
