import Model
import Support
import TextTools

/// An annotation that a viewer has written into a PDF.
package struct FileAnnotation: Equatable, Sendable {
    /// Some words that it marks, or its place if it marks none.
    package struct Part: Equatable, Sendable {
        /// Of the page's text.
        package let stretch: Range<Int>
        /// How far into the page, in thousandths.
        let depth: Int
        package let quote: Locator.Quote?
    }

    /// The same for as long as it stays where it is, whatever becomes of its comment and colour.
    let key: String
    package let page: Int
    let label: String
    /// At least one. There are several where it passes over other text.
    package let parts: [Part]
    package let colour: Annotation.Colour
    package let note: String
    let modified: Timestamp?

    /// What imports know one of its parts by.
    package func source(ofPart number: Int) -> String { "pdf:\(key)" + (number == 0 ? "" : ".\(number)") }

    /// One for each part. The comment goes with the first.
    func entries(pageCount: Int) -> [ImportedNotes.Entry] {
        parts.enumerated().map { number, part in
            let locator = Locator(
                format: .pdf, part: page, offset: part.stretch.lowerBound,
                fraction: (Double(page) - 1 + Double(part.depth) / 1000) / Double(max(1, pageCount)), quote: part.quote)
            var entry = ImportedNotes.Entry(
                key: source(ofPart: number), at: locator, note: number == 0 ? note : "",
                colour: part.quote == nil ? nil : colour, added: modified)
            entry.changed = modified
            entry.devicePlace = Annotation.DevicePlace(label: label)
            // By this it is known again after a viewer has moved its corners a little, or made it longer.
            entry.extent = ImportedNotes.Extent(
                start: "\(page):\(part.stretch.lowerBound)", end: "\(page):\(part.stretch.upperBound)")
            return entry
        }
    }
}

/// The annotations of some pages of a file.
package struct FileAnnotations: Equatable, Sendable {
    package var all: [FileAnnotation] = []
    /// What of them could not be read, as whole sentences.
    package var notices: [String] = []
}

extension FileAnnotations: WorkerReply {
    init(from message: inout Message) {
        all = message.takeList { message in
            FileAnnotation(
                key: message.takeText().filter(\.isHexDigit), page: max(1, message.takeNumber()),
                label: message.takeText().singleLine, parts: message.takeList { FileAnnotation.Part(from: &$0) },
                colour: Annotation.Colour(rawValue: message.takeText()) ?? .yellow, note: message.takeText(),
                modified: message.takeList { Timestamp(seconds: $0.takeNumber()) }.first)
        }
        notices = message.takeList { $0.takeText() }
    }

    func write(to message: inout Message) {
        message.add(list: all) { message, annotation in
            message.add(annotation.key)
            message.add(annotation.page)
            message.add(annotation.label)
            message.add(list: annotation.parts) { $1.write(to: &$0) }
            for text in [annotation.colour.rawValue, annotation.note] { message.add(text) }
            message.add(list: annotation.modified.map { [$0.seconds] } ?? []) { $0.add($1) }
        }
        message.add(list: notices) { $0.add($1) }
    }
}

extension FileAnnotation.Part: WorkerReply {
    init(from message: inout Message) {
        stretch = message.takeStretch()
        depth = message.takeNumber().clamped(to: 0...999)
        let read = Locator.Quote(before: message.takeText(), passage: message.takeText(), after: message.takeText())
        quote = read.passage.isEmpty ? nil : read
    }

    func write(to message: inout Message) {
        message.add(stretch)
        message.add(depth)
        for text in [quote?.before, quote?.passage, quote?.after] { message.add(text ?? "") }
    }
}
