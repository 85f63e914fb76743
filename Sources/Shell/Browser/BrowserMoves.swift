import Model
import ShelfApp
import Support
import Terminal
import TextTools

/// Moving about in `browse`: among items and sections, by marks, and by the filter.
extension Browser {
    /// With the one that is listed, even if nothing is left in it.
    var parts: [PartCount] {
        guard !counted.contains(where: { $0.part == part }) else { return counted }
        var parts: [PartCount] = counted
        parts.insert(PartCount(part, count: ids.count), at: parts.firstIndex { part.precedes($0.part) } ?? parts.count)
        return parts
    }

    func move(by count: Int) throws {
        switch focus {
        case .sections: try moveAmongSections(by: count)
        case .items: moveAmongItems(by: count)
        case .details: detailsTop = max(0, detailsTop + count)
        }
    }

    func moveAmongItems(by count: Int) {
        itemCursor.position = (itemCursor.position + count).clamped(to: 0...max(0, ids.count - 1))
        detailsTop = 0
    }

    func moveAmongSections(by count: Int) throws {
        try takeCounts { try counts.take(toMoveBy: count, from: part) }
        let parts: [PartCount] = parts
        let position: Int = (parts.firstIndex { $0.part == part } ?? 0) + count
        if let next = parts[safe: position.clamped(to: 0...max(0, parts.count - 1))]?.part, next != part {
            try open(next)
        }
    }

    /// Albums have their turn only if there are songs.
    var nextGrouping: LibraryPart.Grouping {
        let next: LibraryPart.Grouping = LibraryPart.Grouping.allCases.drop { $0 != grouping }.dropFirst().first ?? .tag
        return next == .album && (try? browsing.hasSongs) != true ? .tag : next
    }

    func regroup() throws {
        grouping = nextGrouping
        if part.grouping != nil { try open(.all) }
        message = ["Sections by \(grouping.rawValue)."]
        focus = .sections
    }

    func toggleMark() throws {
        marks.toggle(try (part == .queue ? currentKey : nil) ?? current().id)
        moveAmongItems(by: 1)
    }

    /// Of the marks, the details or the filter, whichever came last.
    func letGo() throws {
        if focus != .items {
            focus = .items
        } else if !marks.isEmpty {
            marks = Marks()
        } else {
            filter = BrowserFilter()
            try list()
        }
    }

    /// The list follows each key, but not one that has another waiting behind it.
    func askForFilter() throws {
        let before: (filter: BrowserFilter, cursor: RowCursor, marks: Marks) = (filter, itemCursor, marks)
        func follow(_ text: String) throws {
            let typed: BrowserFilter = try BrowserFilter(typed: text)
            let isSame: Bool = typed.query == filter.query
            filter = typed
            guard !isSame else { return }
            try list()
            moveAmongItems(by: -itemCursor.position)
        }
        focus = .items
        let completer: Completer = Completer(catalogue: session.catalogue)
        let question: BrowserQuestion = BrowserQuestion(
            "/", hint: "words, tag:sea, -has:author, rating:4..", text: filter.text.isEmpty ? "" : filter.text + " ",
            completing: { completer.complete($0, after: "browse ") })
        if let text = try ask(question, following: follow) { return try follow(text.trimmed) }
        filter = before.filter
        marks = before.marks
        try list()
        itemCursor = before.cursor
        moveAmongItems(by: 0)
    }

    func findDuplicates() throws {
        message = [StyledText("Looking for duplicates…", .dim)]
        try draw()
        let groups: [DuplicateGroup] = try session.duplicates.groups(matching: Query())
        guard !groups.isEmpty else {
            message = ["No duplicates."]
            return
        }
        let found: LibraryPart = .duplicates(groups.map { $0.items.map(\.id) })
        duplicates = found
        filter = BrowserFilter()
        focus = .items
        try open(found)
        message = ["\(groups.count.counted("group")). m merges a group into the item under the cursor."]
    }
}
