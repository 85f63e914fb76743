import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// The full-screen reader: what is on the screen, and how it moves through the book.
final class Reader {
    let book: OpenBook
    let session: Session
    let screen: Screen
    private(set) var page: Page
    private(set) var layout: PageLayout
    /// The first line on the screen.
    private(set) var top: Int = 0
    var outline: [OutlineEntry] = []
    /// Why there is none, if the book may have one.
    var outlineComplaint: String?
    var bookmarks: [Annotation] = []
    /// What is marked on the page.
    var sought: [Query.Text] { didSet { layOut() } }
    /// The line of the match that was last moved to.
    var matchLine: Int?
    var pageBeforeJump: Int?
    /// Shown in the status line until the next key.
    var message: String?
    private var shift: Int = 0
    private var typedNumber: Int?

    init(_ book: OpenBook, at page: Page, marking sought: [Query.Text], session: Session, screen: Screen) {
        self.book = book
        self.page = page
        self.sought = sought
        self.session = session
        self.screen = screen
        layout = PageLayout(page.text, columns: screen.size.columns, highlighter: Highlighter(sought))
    }

    func run() throws {
        if let line = layout.markedLines.first { reveal(line) }
        bookmarks = try session.bookmarks.all(in: book)
        // The page is up before the outline, which may take a while, is asked for.
        try draw()
        try loadOutline()
        while true {
            try draw()
            let event: Screen.Event
            do { event = try screen.nextEvent() } catch {
                Cancellation.current?.ignoreControlCSoFar()
                return
            }
            message = nil
            guard case .key(let key) = event else {
                if case .news(let line) = event { message = line } else { layOut() }
                continue
            }
            if ReaderAction(key) == .quit { return }
            do { try press(key) } catch let failure as Failure {
                Cancellation.current?.ignoreControlCSoFar()
                message = Self.status(for: failure)
            }
        }
    }

    var visibleLines: [StyledText] {
        guard page.text.isEmpty else { return layout.lines(from: top, count: screen.height, shift: shift) }
        return StyledText("\n  " + book.noTextAdvice(page.number), .dim).wrapped(to: min(screen.size.columns, 78))
    }

    /// Shows another page, which becomes the saved place.
    func turn(to number: Int, atEnd: Bool = false) throws {
        guard number >= 1, number <= book.pageCount else {
            message = number < 1 ? "This is the first page." : "The last page is \(book.pageCount)."
            return
        }
        page = try book.page(number)
        top = 0
        shift = 0
        matchLine = nil
        layOut()
        if atEnd { scroll(to: .max) }
        try session.reading.savePlace(at: number, in: book)
    }

    func jump(to number: Int) throws {
        let origin = page.number
        try turn(to: number)
        if page.number != origin { pageBeforeJump = origin }
    }

    /// Scrolls, if need be, so that a line shows with some lines before it.
    func reveal(_ line: Int) {
        matchLine = line
        if line < top || line >= top + screen.height - 1 { scroll(to: line - screen.height / 3) }
    }

    /// Short enough for the status line.
    private static func status(for failure: Failure) -> String {
        switch failure.kind {
        case .cancelled: "Cancelled."
        case .storage: "Could not write to the library: \(failure.reason)."
        default: failure.reason.capitalizingFirst + "."
        }
    }

    private var lowestTop: Int { max(0, layout.count - screen.height) }

    private func scroll(to line: Int) { top = line.clamped(to: 0...lowestTop) }

    /// At a page's end it goes on to the next page.
    private func scroll(by lines: Int) throws {
        if lines > 0 && top >= lowestTop { return try turn(to: page.number + 1) }
        if lines < 0 && top == 0 { return try turn(to: page.number - 1, atEnd: true) }
        // The last screen of a page starts where the one before ended, so that the eye need not hunt for its place.
        top = (top + lines).clamped(to: 0...max(0, layout.count - 1))
    }

    private func layOut() {
        let share = Double(top) / Double(max(1, layout.count))
        layout = PageLayout(page.text, columns: screen.size.columns, highlighter: Highlighter(sought))
        scroll(to: Int((share * Double(layout.count)).rounded()))
    }

    private func press(_ key: Key) throws {
        if case .character(let character) = key, character.isASCII, let digit = character.wholeNumberValue {
            typedNumber = min((typedNumber ?? 0) * 10 + digit, 99_999_999)
            return
        }
        defer { typedNumber = nil }
        guard let action = ReaderAction(key) else {
            message = typedNumber == nil ? "? lists the keys, and q leaves." : nil
            return
        }
        if let typedNumber, [.first, .last, .lineDown].contains(action) { return try jump(to: typedNumber) }
        switch action {
        case .screenDown: try scroll(by: screen.height - 1)
        case .screenUp: try scroll(by: 1 - screen.height)
        case .lineDown: try scroll(by: 1)
        case .lineUp: try scroll(by: -1)
        case .nextPage: try turn(to: page.number + 1)
        case .previousPage: try turn(to: page.number - 1)
        case .first: try jump(to: 1)
        case .last: try jump(to: book.pageCount)
        case .back: try jump(to: pageBeforeJump ?? page.number)
        case .shiftRight: shift = min(shift + screen.size.columns / 2, layout.overflow)
        case .shiftLeft: shift = max(shift - screen.size.columns / 2, 0)
        case .find: try find()
        case .findNext: try findAgain(forwards: true)
        case .findPrevious: try findAgain(forwards: false)
        case .contents: try chooseChapter()
        case .toggleMark: try toggleMark()
        case .markWithNote: try markWithNote()
        case .bookmarks: try chooseBookmark()
        case .help: try showKeys()
        case .quit: break
        }
    }

    private func draw() throws {
        let isWide = screen.size.columns >= 70
        let label = book.printedLabel(of: page).map { isWide ? " (\($0))" : "" } ?? ""
        let signs = (isMarked ? "⚑ " : "") + (top < lowestTop ? "↓ " : "")
        let position =
            "\(signs)p. \(page.number) of \(book.pageCount)\(label)  \(page.number * 100 / max(1, book.pageCount))%"
        let room = screen.size.columns - position.displayWidth - 4
        let title =
            chapter.map { book.item.title.truncated(to: max(room / 2, room - $0.displayWidth - 3)) + " · " + $0 }
            ?? book.item.title
        let hint = title.displayWidth + 10 <= room ? "? keys  " : ""
        let left = typedNumber.map { "Go to page \($0), with g or Enter" } ?? message ?? title
        try screen.draw(visibleLines, left: left, right: message == nil ? hint + position : "")
    }
}
