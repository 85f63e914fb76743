import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Links, footnotes and pictures in the reader.
extension Reader {
    private static let pageWidthInPixels: Int = 1400

    /// It goes round among those on the screen.
    func moveCursor(forwards: Bool) {
        let links = forwards ? view.links : view.links.reversed()
        cursor = links.drop { $0 != cursor }.dropFirst().first ?? links.first
        if cursor == nil { message = "No link or picture is on the screen." }
    }

    /// For the status line. A short footnote can be read there without going to it.
    func preview(of link: PageText.Link) -> String {
        switch link.destination {
        case .picture: return "Enter shows the picture."
        case .text(.address(let address)): return address
        case .text(.page(let page, let block)):
            // A note may begin with its number alone, or with words that only lead up to the next paragraph.
            let blocks = pages[page]?.page.text.blocks.dropFirst(block).filter { $0.kind != .margin } ?? []
            let leadIn = blocks.prefix(2).prefix {
                $0.kind != .heading && ($0.text.count < 8 || $0.text.hasSuffix(":"))
            }
            let start = blocks.prefix(leadIn.count + 1).map(\.text).joined(separator: " ")
            let text = start.unicodeScalars.filter { $0.properties.generalCategory != .format }
            return "→ p. \(page): " + view.flow.layout.shown(String(text).singleLine, within: screen.size.columns - 14)
        }
    }

    func follow(_ link: PageText.Link) throws {
        switch link.destination {
        case .picture(let name): try showPicture(named: name)
        case .text(.page(let page, let block)):
            jump(to: pages.point(onPage: page, block: block))
            message = "' goes back."
        case .text(.address(let address)):
            let text: StyledText = "\n\("This leads out of the book, and Shelf does not open it:", .dim)\n\n\(address)"
            try screen.show(text.wrapped(to: screen.size.columns), titled: "Address")
        }
    }

    /// The one at the cursor; else the page, if pages are fixed; else the first on the screen.
    func showPicture() throws {
        if case .picture(let name) = cursor?.destination { return try showPicture(named: name) }
        if pages.areFixed { return try showPages() }
        for case .picture(let name) in view.links.map(\.destination) { return try showPicture(named: name) }
        message = "No picture is on the screen."
    }

    private func showPicture(named name: String?) throws {
        guard let name else {
            if pages.areFixed { return try showPages() }
            message = "The book does not hold this picture."
            return
        }
        try book.withPicture(named: name) {
            _ = try screen.show(picture: $0, left: "Picture", right: "any key goes back")
        }
    }

    /// Pages can be turned meanwhile, which is how a comic or a scan is read.
    private func showPages() throws {
        while true {
            var action: ReaderAction?
            try book.withPicture(ofPage: pageNumber, width: Self.pageWidthInPixels) { file, lack in
                let position = "p. \(pageNumber) of \(pages.count)" + (lack.map { " · could not \($0.action)" } ?? "")
                action = ReaderAction(try screen.show(picture: file, left: position, right: "← → turn, q back"))
            }
            switch action {
            case .nextPage, .screenDown: turn(to: pageNumber + 1)
            case .previousPage, .screenUp: turn(to: pageNumber - 1)
            default: return
            }
            if message != nil { return }
        }
    }
}
