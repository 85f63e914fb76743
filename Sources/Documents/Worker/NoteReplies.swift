import Model
import Support

extension ImportedNotes.Entry: WorkerReply {
    private static let counts: ClosedRange<Int> = 0...Int(Int32.max)

    init(from message: inout Message) {
        let key: String = message.takeText().filter { !$0.isWhitespace }
        let format: FileFormat = FileFormat(message.takeText())
        let part: Int = message.takeNumber().clamped(to: Self.counts)
        let offset: Int = message.takeNumber().clamped(to: Self.counts)
        let fraction: Double? = Double(message.takeText()).flatMap { (0...1).contains($0) ? $0 : nil }
        let quote: Locator.Quote = Locator.Quote(
            before: message.takeText(), passage: message.takeText(), after: message.takeText(),
            rivalAgreement: message.takeFlag() ? 0 : nil)
        self.init(
            key: key,
            at: Locator(
                format: format, part: part, offset: offset, fraction: fraction,
                quote: quote.passage.isEmpty ? nil : quote),
            note: message.takeText(), colour: Annotation.Colour(rawValue: message.takeText()),
            added: Int(message.takeText()).map(Timestamp.init(seconds:)))
        changed = Int(message.takeText()).map(Timestamp.init(seconds:))
        devicePlace = Annotation.DevicePlace(
            location: Int(message.takeText()), label: message.takeText().nonEmpty, section: message.takeText().nonEmpty)
        let ends: ImportedNotes.Extent = ImportedNotes.Extent(start: message.takeText(), end: message.takeText())
        extent = ends.start.isEmpty ? nil : ends
    }

    func write(to message: inout Message) {
        func add(_ texts: String?...) { for text in texts { message.add(text ?? "") } }
        add(key, locator.format.name)
        message.add(locator.part)
        message.add(locator.offset)
        add(locator.fraction?.description, locator.quote?.before, passage, locator.quote?.after)
        message.add(locator.quote?.isRepeated == true)
        add(note, colour?.rawValue, added?.seconds.description, changed?.seconds.description)
        add(devicePlace.location?.description, devicePlace.label, devicePlace.section, extent?.start, extent?.end)
    }
}

extension Spine: WorkerReply {
    init(from message: inout Message) {
        let items: [Item] = message.takeList { message in
            let page: Int = message.takeNumber()
            return Item(firstPage: page > 0 ? page : nil, isXHTML: message.takeFlag())
        }
        self.init(items: items, pageCount: min(message.takeNumber(), Int(Int32.max)))
    }

    func write(to message: inout Message) {
        message.add(list: items) { message, item in
            message.add(item.firstPage ?? 0)
            message.add(item.isXHTML)
        }
        message.add(pageCount)
    }
}

extension TextPoint: WorkerReply {
    init(from message: inout Message) {
        let counts: ClosedRange<Int> = 0...Int(Int32.max)
        self.init(page: message.takeNumber().clamped(to: counts), offset: message.takeNumber().clamped(to: counts))
    }

    func write(to message: inout Message) {
        message.add(page)
        message.add(offset)
    }
}

struct XPointerReply {
    let pointer: XPointer?
}

extension XPointerReply: WorkerReply {
    init(from message: inout Message) { pointer = XPointer(message.takeText()) }
    func write(to message: inout Message) { message.add(pointer?.text ?? "") }
}
