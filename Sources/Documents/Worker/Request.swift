import Model
import Support

/// What a worker is asked. `pages` is answered once for each page, and all else once. A failure ends the answers.
struct Request {
    enum Question {
        case facts(readingPages: Bool, withText: Bool = false)
        case pageCount, navigation, cover, spine
        case pageInSpine(item: Int, steps: [Int])
        case pointAt(XPointer)
        case xpointerTo(TextPoint)
        /// Of an audio file.
        case tags, tagCover
        /// Of a picture's file.
        case thumbnail(width: Int)
        case resource(String)
        case pages(ClosedRange<Int>)
        case pageWithSpans(Int)
        case picture(page: Int, scale: PictureScale, file: Path, marks: PageMarks)
        case recognition(page: Int, Recognition)
        /// The stretches count in `text`, which was recognised if a recognition is given.
        case areas(page: Int, text: PageText, stretches: [Range<Int>], Recognition?)
        case annotations(page: Int?)
        case annotatedCopy(marks: [Int: PageMarks], hash: String, book: Int, file: Path)
    }

    let source: DocumentSource
    var question: Question
    /// Pages at which the worker must not glance.
    var avoided: Set<Int> = []

    var replyCount: Int { if case .pages(let range) = question { range.count } else { 1 } }
}

extension Request {
    /// What stands for a question in a message, before its fields.
    private enum Sign: Int {
        case facts = 1
        case pageCount, navigation, cover, spine, pageInSpine, pointAt, xpointerTo, tags, tagCover, thumbnail, resource
        case pages, pageWithSpans, picture, recognition, areas, annotations, annotatedCopy
    }

    var message: Message {
        var message = Message()
        message.add(source.path)
        message.add(source.format.name)
        message.add(bytes: source.password?.losslessBytes ?? [])
        message.add(list: avoided) { $0.add($1) }
        func begin(_ sign: Sign, _ numbers: Int...) {
            for number in [sign.rawValue] + numbers { message.add(number) }
        }
        switch question {
        case .facts(let readingPages, let withText):
            begin(.facts)
            message.add(readingPages)
            message.add(withText)
        case .pageCount: begin(.pageCount)
        case .navigation: begin(.navigation)
        case .cover: begin(.cover)
        case .spine: begin(.spine)
        case .pageInSpine(let item, let steps):
            begin(.pageInSpine, item)
            message.add(list: steps) { $0.add($1) }
        case .pointAt(let pointer):
            begin(.pointAt)
            message.add(pointer.text)
        case .xpointerTo(let point): begin(.xpointerTo, point.page, point.offset)
        case .tags: begin(.tags)
        case .tagCover: begin(.tagCover)
        case .thumbnail(let width): begin(.thumbnail, width)
        case .resource(let name):
            begin(.resource)
            message.add(name)
        case .pages(let range): begin(.pages, range.lowerBound, range.upperBound)
        case .pageWithSpans(let page): begin(.pageWithSpans, page)
        case .picture(let page, let scale, let file, let marks):
            begin(.picture, page)
            message.add(scale)
            message.add(file)
            marks.write(to: &message)
        case .recognition(let page, let recognition):
            begin(.recognition, page)
            message.add(recognition)
        case .areas(let page, let text, let stretches, let recognition):
            begin(.areas, page)
            message.add(text.stored)
            message.add(list: stretches) { $0.add($1) }
            if let recognition { message.add(recognition) }
        case .annotations(let page): begin(.annotations, page ?? 0)
        case .annotatedCopy(let marks, let hash, let book, let file):
            begin(.annotatedCopy)
            message.add(list: marks) { message, page in
                message.add(page.key)
                page.value.write(to: &message)
            }
            message.add(hash)
            message.add(book)
            message.add(file)
        }
        return message
    }

    init?(_ message: Message) {
        var fields = message
        let path = fields.takePath()
        let format = FileFormat(fields.takeText())
        let password = String(losslessBytes: Array(fields.takeBytes())).nonEmpty
        source = DocumentSource(path, format: format, password: password)
        avoided = Set(fields.takeList { $0.takeNumber() })
        guard let sign = Sign(rawValue: fields.takeNumber()) else { return nil }
        switch sign {
        case .facts: question = .facts(readingPages: fields.takeFlag(), withText: fields.takeFlag())
        case .pageCount: question = .pageCount
        case .navigation: question = .navigation
        case .cover: question = .cover
        case .spine: question = .spine
        case .pageInSpine:
            question = .pageInSpine(item: fields.takeNumber(), steps: fields.takeList { $0.takeNumber() })
        case .pointAt: question = .pointAt(XPointer(fields.takeText()) ?? XPointer(item: .max))
        case .xpointerTo: question = .xpointerTo(TextPoint(page: fields.takeNumber(), offset: fields.takeNumber()))
        case .tags: question = .tags
        case .tagCover: question = .tagCover
        case .thumbnail: question = .thumbnail(width: fields.takeNumber())
        case .resource: question = .resource(fields.takeText())
        case .pages:
            let (first, last) = (fields.takeNumber(), fields.takeNumber())
            guard first <= last else { return nil }
            question = .pages(first...last)
        case .pageWithSpans: question = .pageWithSpans(fields.takeNumber())
        case .picture:
            question = .picture(
                page: fields.takeNumber(), scale: fields.takeScale(), file: fields.takePath(),
                marks: PageMarks(from: &fields))
        case .recognition: question = .recognition(page: fields.takeNumber(), fields.takeRecognition())
        case .areas:
            question = .areas(
                page: fields.takeNumber(), text: PageText(stored: fields.takeText()),
                stretches: fields.takeList { $0.takeStretch() }, fields.isAtEnd ? nil : fields.takeRecognition())
        case .annotations:
            let page = fields.takeNumber()
            question = .annotations(page: page > 0 ? page : nil)
        case .annotatedCopy:
            let marks = Dictionary(fields.takeList { ($0.takeNumber(), PageMarks(from: &$0)) }) { first, _ in first }
            question = .annotatedCopy(
                marks: marks, hash: fields.takeText(), book: fields.takeNumber(), file: fields.takePath())
        }
    }
}

extension Message {
    fileprivate mutating func add(_ path: Path) { add(bytes: path.bytes) }
    fileprivate mutating func takePath() -> Path { Path(bytes: takeBytes()) }

    fileprivate mutating func add(_ recognition: Recognition) {
        add(recognition.program)
        add(recognition.languages)
        add(recognition.timeLimit)
    }

    fileprivate mutating func takeRecognition() -> Recognition {
        Recognition(program: takePath(), languages: takeText(), timeLimit: takeNumber())
    }

    fileprivate mutating func add(_ scale: PictureScale) {
        let (kind, value): (Int, Int) =
            switch scale {
            case .dpi(let dpi): (0, dpi)
            case .width(let width): (1, width)
            case .forRecognition: (2, 0)
            }
        add(kind)
        add(value)
    }

    fileprivate mutating func takeScale() -> PictureScale {
        switch (takeNumber(), takeNumber()) {
        case (0, let dpi): .dpi(dpi)
        case (1, let width): .width(width)
        default: .forRecognition
        }
    }
}
