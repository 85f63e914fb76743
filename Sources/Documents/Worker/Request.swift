import Model
import Support

/// What a worker is asked. `pages` is answered once for each page, and all else once. A failure ends the answers.
struct Request {
    enum Question {
        case facts(readingPages: Bool, withText: Bool = false)
        case pageCount, navigation, cover, spine
        case resource(String)
        case pages(ClosedRange<Int>)
        case pageWithSpans(Int)
        case picture(page: Int, scale: PictureScale, file: Path)
        case recognition(page: Int, Recognition)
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
            case .resource: [8, 0, 0]
            case .pages(let range): [4, range.lowerBound, range.upperBound]
            case .pageWithSpans(let page): [9, page]
            case .picture(let page, .dpi(let dpi), _): [5, page, dpi]
            case .picture(let page, .width(let width), _): [6, page, width]
            case .picture(let page, .forRecognition, _): [30, page, 0]
            case .recognition(let page, let recognition): [31, page, recognition.timeLimit]
            }
        for number in numbers { message.add(number) }
        if case .picture(_, _, let file) = question { message.add(bytes: file.bytes) }
        if case .resource(let name) = question { message.add(name) }
        if case .recognition(_, let recognition) = question {
            message.add(bytes: recognition.program.bytes)
            message.add(recognition.languages)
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
        case 5: question = .picture(page: first, scale: .dpi(second), file: Path(bytes: fields.takeBytes()))
        case 6: question = .picture(page: first, scale: .width(second), file: Path(bytes: fields.takeBytes()))
        case 7: question = .cover
        case 20: question = .spine
        case 8: question = .resource(fields.takeText())
        case 30: question = .picture(page: first, scale: .forRecognition, file: Path(bytes: fields.takeBytes()))
        case 31:
            let program = Path(bytes: fields.takeBytes())
            question = .recognition(
                page: first, Recognition(program: program, languages: fields.takeText(), timeLimit: second))
        default: return nil
        }
    }
}
