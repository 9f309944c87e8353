from companion.app.drawing.marks import MarkedView
from companion.flows.wizard import layout as layouts
from companion.flows.wizard.lake_editor import LakeEditor

START = layouts.starter(600)


def test_every_tool_works_by_touch(ui):
    session, accepted = ui.app.session, []
    editor = LakeEditor(session, None, accepted.append)
    session.act(lambda: session.push(editor))
    ui.settle()
    (lake,) = ui.all(MarkedView)

    def use(tool, *points):
        ui.tap(tool)
        for point in points:
            ui.tap(lake, at=lake.place_of(point))

    ui.drag(lake, [lake.place_of(point) for point in (START[0].center, (140, 60), (120, 60))])
    assert round(editor.layout[0].center[0]) == 120
    ui.tap("Undo")
    assert editor.layout == START
    use("Neighbors", START[0].center, START[1].center)
    assert 2 not in editor.layout[0].neighbors
    use("Edge", START[8].center)
    assert editor.layout[8].edge
    use("Remove", START[16].center)
    assert ui.sees("16 of 17 areas")
    ui.tap("Use this lake")
    ui.tap("Fix it")
    use("Add", START[16].center)
    ui.check_layout()
    ui.tap("Use this lake")
    assert [len(layout) for layout in accepted] == [17]
