import Support
import TestSupport
import Testing

private func with(settings text: String) throws -> ShelfProgram {
    let shelf = try ShelfProgram()
    try shelf.scratch.write("library/settings.json", text)
    return shelf
}

@Test(arguments: [
    ("{\n \"nickname\": \"A, }\",\n\n}\n", "line 2, there is a comma too many"),
    ("{\r\n \"nickname\": \"Ana\"\r\n \"broker\": \"mqtt://a\"\r\n}", "line 2, a comma is missing"),
    ("{\n\n // mine\n \"nickname\": \"Ana\"}", "line 3, there is a comment"),
    ("{\n 'nickname': 'Ana'}", "line 2, there is a single quote"),
    ("{\n \"nickname\": Ana\n}", "line 2, it is not valid JSON"),
    ("[]", "line 1, the settings do not begin with {"),
])
func aSyntaxErrorInTheSettingsHasItsLineAndCause(text: String, message: String) throws {
    let shelf = try with(settings: text)
    let config = try shelf.run("config")
    let doctor = try shelf.run("doctor")
    #expect(config.status == 1 && config.errors.contains(message))
    #expect(doctor.status == 1 && doctor.output.contains(message))
}

@Test(arguments: [
    (#""mpv_option": "--ao=null""#, "Did you mean mpv-options?"), (#""colour": {"a": 1}"#, "no setting “colour”"),
    (#""broker": 1883"#, "is not text"), (#""broker": "example.org""#, "begins with mqtt://"),
    (#""nickname": "Bo""#, "is set again"),
])
func aSettingThatIsNotUnderstoodIsNamedAndTheOthersWork(entry: String, message: String) throws {
    let shelf = try with(settings: "{\n\n  \(entry),\n  \"nickname\": \"Ana\"\n}\n")
    let config = try shelf.run("config", "nickname")
    #expect(config.status == 0 && config.output.contains("Ana"))
    for text in [config.errors, try shelf.run("doctor").output] {
        #expect(text.contains("Line 3 of") && text.contains(message))
    }
}

@Test func savingASettingKeepsWhatIsNotUnderstood() throws {
    let shelf = try with(settings: "\u{FEFF}{\"later\": [1], \"nickname\": 7}")
    try shelf.json("config", "nickname", "Ana")
    let saved = try JSON(parsing: shelf.library.appending("settings.json").contents())
    #expect(saved["later"] == [JSON(1)] && saved["nickname"].string == "Ana")
}
