import Support
import TextTools

/// Takes the tags and text of a document in order. Names are in lower case and have no prefix.
package protocol MarkupReader: AnyObject {
    func start(_ name: String, _ attributes: Attributes) throws(Failure)
    /// Of the innermost element that is open.
    func end() throws(Failure)
    /// UTF-8, in any number of parts, which last only as long as the call.
    func text(_ bytes: UnsafeRawBufferPointer) throws(Failure)
}

/// Reads markup as books have it: in any encoding, with HTML's entities and no DTD, and often not well-formed.
/// It opens nothing, and of the text's own entities replaces only those that are plain words.
package enum LooseMarkup {
    package enum Kind {
        /// Its tags are balanced if it is not well-formed.
        case xml
        /// Read as XML if it is that, and else as HTML.
        case xhtml
        case html
    }

    /// Far above real structure, since careless HTML leaves tags open.
    private static let depthLimit: CountLimit = CountLimit(1000, "levels of nesting")

    /// - Parameter makeReader: Is called again if the text has to be read again in another way.
    /// - Returns: The reader, which has whatever came before a limit, and that limit if one was reached.
    package static func read<Reader: MarkupReader>(
        _ bytes: [UInt8], as kind: Kind, name: String, makeReader: () -> Reader
    ) throws(Failure) -> (reader: Reader, limit: Failure?) {
        _ = try LibXML.load()
        let text = mended(bytes)
        if kind != .html {
            let reader = makeReader()
            do {
                let fault = try parse(text, as: kind == .xml ? .xml : .xhtml, name: name, into: reader)
                if fault == nil { return (reader, nil) }
            } catch {
                // Tags that are left open, or a picture inside one, reach limits that the repaired text does not.
            }
        }
        let repaired = kind == .xml ? XMLRepair.repaired(text) : HTMLRepair(text).writer
        let reader = makeReader()
        do {
            _ = try parse(
                repaired.output, as: kind == .xml ? .faultyXML : .html, longValues: repaired.longValues, name: name,
                into: reader)
        } catch {
            return (reader, error)
        }
        return (reader, nil)
    }

    /// In UTF-8, with no prologue and no CDATA, and with no references but numbers for XML's own signs.
    package static func mended(_ bytes: [UInt8]) -> [UInt8] { MarkupMending.mended(decode(bytes)) }

    /// The text, for a caller that works on it before it is read.
    package static func decode(_ bytes: [UInt8]) -> String {
        TextDecoding.decodeAnyhow(bytes, declared: declaredEncoding(of: bytes))
    }

    /// What its XML declaration or a `meta` tag says.
    private static func declaredEncoding(of bytes: [UInt8]) -> String? {
        if let declared = XMLScanner.declaredEncoding(of: bytes) { return declared }
        let start = bytes.prefix(4096).map(\.lowercased)
        guard let key = start.firstRange(of: "charset=".utf8) else { return nil }
        let name = start[key.upperBound...].drop { "\"' ".utf8.contains($0) }.prefix {
            $0.isASCIILetterOrDigit || "-_".utf8.contains($0)
        }
        return String(decoding: name, as: UTF8.self).nonEmpty
    }

    private static func parse(
        _ text: [UInt8], as language: MarkupParser.Language, longValues: [String]? = nil, name: String,
        into reader: some MarkupReader
    ) throws(Failure) -> XMLFault? {
        var depth = 0
        return try MarkupParser.parse(text[...], as: language, name: name) { event throws(Failure) in
            switch event {
            case .start(let tag, var attributes, _):
                attributes.longValues = longValues
                depth += 1
                try depthLimit.check(depth, reading: name)
                try reader.start(tag.asLocalName, attributes)
            case .end:
                guard depth > 0 else { return }
                depth -= 1
                try reader.end()
            case .text(let bytes): try reader.text(bytes)
            }
        }
    }
}
