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
        case picture(page: Int, scale: PictureScale, file: Path, marks: PageMarks = PageMarks())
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
    var message: Message {
        var message = Message()
        message.add(bytes: source.path.bytes)
        message.add(source.format.name)
        message.add(bytes: source.password?.losslessBytes ?? [])
        message.add(list: avoided) { $0.add($1) }
        let numbers: [Int] =
            switch question {
            case .facts(let readingPages, let withText): [1, readingPages ? 1 : 0, withText ? 1 : 0]
            case .pageCount: [2]
            case .navigation: [3]
            case .cover: [7]
            case .spine: [20]
            case .pageInSpine(let item, _): [21, item, 0]
            case .pointAt: [22, 0, 0]
            case .xpointerTo(let point): [23, point.page, point.offset]
            case .tags: [50]
            case .tagCover: [51]
            case .thumbnail(let width): [52, width]
            case .resource: [8, 0, 0]
            case .pages(let range): [4, range.lowerBound, range.upperBound]
            case .pageWithSpans(let page): [9, page]
            case .picture(let page, .dpi(let dpi), _, _): [5, page, dpi]
            case .picture(let page, .width(let width), _, _): [6, page, width]
            case .picture(let page, .forRecognition, _, _): [30, page, 0]
            case .recognition(let page, let recognition): [31, page, recognition.timeLimit]
            case .areas(let page, _, _, let recognition): [40, page, recognition?.timeLimit ?? 0]
            case .annotations(let page): [41, page ?? 0]
            case .annotatedCopy(_, _, let book, _): [42, book, 0]
            }
        for number in numbers { message.add(number) }
        switch question {
        case .picture(_, _, let file, let marks):
            message.add(bytes: file.bytes)
            marks.write(to: &message)
        case .resource(let name): message.add(name)
        case .pageInSpine(_, let steps): message.add(list: steps) { $0.add($1) }
        case .pointAt(let pointer): message.add(pointer.text)
        case .recognition(_, let recognition): message.add(recognition)
        case .areas(_, let text, let stretches, let recognition):
            message.add(text.stored)
            message.add(list: stretches) { $0.add($1) }
            if let recognition { message.add(recognition) }
        case .annotatedCopy(let marks, let hash, _, let file):
            message.add(list: marks) { message, page in
                message.add(page.key)
                page.value.write(to: &message)
            }
            message.add(hash)
            message.add(bytes: file.bytes)
        default: break
        }
        return message
    }

    init?(_ message: Message) {
        var fields = message
        let path = Path(bytes: fields.takeBytes())
        let format = FileFormat(fields.takeText())
        let password = String(losslessBytes: Array(fields.takeBytes())).nonEmpty
        source = DocumentSource(path, format: format, password: password)
        avoided = Set(fields.takeList { $0.takeNumber() })
        let kind = fields.takeNumber()
        let first = fields.takeNumber()
        let second = fields.takeNumber()
        switch kind {
        case 1: question = .facts(readingPages: first == 1, withText: second == 1)
        case 2: question = .pageCount
        case 3: question = .navigation
        case 4 where first <= second: question = .pages(first...second)
        case 9: question = .pageWithSpans(first)
        case 5, 6, 30:
            question = .picture(
                page: first, scale: kind == 5 ? .dpi(second) : kind == 6 ? .width(second) : .forRecognition,
                file: Path(bytes: fields.takeBytes()), marks: PageMarks(from: &fields))
        case 7: question = .cover
        case 20: question = .spine
        case 21: question = .pageInSpine(item: first, steps: fields.takeList { $0.takeNumber() })
        case 22: question = .pointAt(XPointer(fields.takeText()) ?? XPointer(item: .max))
        case 23: question = .xpointerTo(TextPoint(page: first, offset: second))
        case 50: question = .tags
        case 51: question = .tagCover
        case 52: question = .thumbnail(width: first)
        case 8: question = .resource(fields.takeText())
        case 31: question = .recognition(page: first, fields.takeRecognition(timeLimit: second))
        case 40:
            question = .areas(
                page: first, text: PageText(stored: fields.takeText()), stretches: fields.takeList { $0.takeStretch() },
                fields.isAtEnd ? nil : fields.takeRecognition(timeLimit: second))
        case 41: question = .annotations(page: first > 0 ? first : nil)
        case 42:
            let marks = Dictionary(fields.takeList { ($0.takeNumber(), PageMarks(from: &$0)) }) { first, _ in first }
            question = .annotatedCopy(
                marks: marks, hash: fields.takeText(), book: first, file: Path(bytes: fields.takeBytes()))
        default: return nil
        }
    }
}

extension Message {
    fileprivate mutating func add(_ recognition: Recognition) {
        add(bytes: recognition.program.bytes)
        add(recognition.languages)
    }

    fileprivate mutating func takeRecognition(timeLimit: Int) -> Recognition {
        Recognition(program: Path(bytes: takeBytes()), languages: takeText(), timeLimit: timeLimit)
    }
}
