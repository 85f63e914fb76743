import Support
import TestSupport

extension Chromium {
    /// Defines `box`, which gives where some words of the book are, or null.
    private static let finding = """
        const box = (words) => {
            const run = [...document.querySelectorAll(".run")].find((each) => each.textContent.includes(words));
            if (!run) return null;
            const range = new Range();
            range.setStart(run.firstChild, run.textContent.indexOf(words));
            range.setEnd(run.firstChild, range.startOffset + words.length);
            return range.getClientRects()[0];
        };
        """

    /// Selects with the mouse.
    func drag(from first: String, through last: String) throws {
        let script = """
            const [first, last] = [...arguments].map(box);
            return first && last && [[first.left + 1, first.top + 9], [last.right - 1, last.top + 9]];
            """
        let ends = try eventually { try run(Self.finding + script, JSON(first), JSON(last)).array }
        for (type, end) in [("mousePressed", ends[0]), ("mouseMoved", ends[1]), ("mouseReleased", ends[1])] {
            try devTools(
                "Input.dispatchMouseEvent",
                ["type": JSON(type), "x": end.list[0], "y": end.list[1], "button": "left", "clickCount": JSON(1)])
        }
    }

    /// Holds a finger on the words until they are selected.
    func press(on words: String) throws {
        let script = "const found = box(arguments[0]); return found && [found.left + 9, found.top + 9].map(Math.round);"
        try touch(at: eventually { try run(Self.finding + script, JSON(words)).array }) {
            try waitUntil { try selection == words }
        }
    }

    func tap(_ selector: String) throws {
        let script = """
            const found = document.querySelector(arguments[0])?.getClientRects()[0];
            return found && [found.left + found.width / 2, found.top + found.height / 2].map(Math.round);
            """
        try touch(at: eventually { try run(script, JSON(selector)).array }) {}
    }

    /// Only the touches that Chromium makes of a mouse can be a long press.
    private func touch(at point: [JSON], hold: () throws -> Void) throws {
        let event: JSON = ["x": point[0], "y": point[1], "button": "left", "clickCount": JSON(1)]
        try devTools("Emulation.setTouchEmulationEnabled", ["enabled": JSON(true)])
        try devTools("Emulation.setEmitTouchEventsForMouse", ["enabled": JSON(true), "configuration": "mobile"])
        try devTools("Input.emulateTouchFromMouseEvent", event.adding(["type": "mousePressed"]))
        try hold()
        try devTools("Input.emulateTouchFromMouseEvent", event.adding(["type": "mouseReleased"]))
    }

    var selection: String? { get throws { try run("return String(getSelection()).trim()").string } }

    /// Types at whatever has the focus.
    func press(keys: String) throws {
        let id = try command("GET", "/element/active").members?.first?.value.string ?? ""
        try command("POST", "/element/\(id)/value", ["text": JSON(keys)])
    }

    /// Requests whose addresses fit a pattern fail, as when the server is away.
    func block(_ patterns: String...) throws {
        try devTools("Network.enable", [:])
        try devTools("Network.setBlockedURLs", ["urls": JSON(patterns)])
    }

    /// Reads on until the words are on the line under the bar.
    func scroll(to words: String) throws {
        let script = """
            const found = box(arguments[0]);
            if (document.querySelector(".run")) scrollBy(0, found ? found.top - 64 : innerHeight);
            return found !== null;
            """
        try waitUntil { try run(Self.finding + script, JSON(words)).bool == true }
    }
}
