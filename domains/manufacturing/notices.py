"""The wording of the change notices in the data. Each buries its one instruction among figures that don't count."""

QUANTITY = """\
Change notice {id}: {part}, release {release}. Minutes of the weekly demand review.

1. The minutes of the last review were accepted. Tool room reports that the second fixture is back from regrinding,
and that changeover on this part is down from 55 to 40 minutes. No action.

2. Sales presented the quarter's forecast. The release stands at {now} units. Sales first asked for {asked} units, on
the strength of one distributor's letter of intent. Finance objected that the letter binds nobody, and put forward
{offered} units. Neither figure was adopted.

3. Purchasing confirmed that raw stock is on hand whichever way the review goes, and that the price holds until the end
of the quarter. The supplier's minimum call-off of 2000 kg is not affected.

4. Packaging: the new returnable crates arrive in week 27. Until then the pack stays at {pack} units. Stores asked that
part packs no longer be left on the dock, and was promised a sign. While on the subject of dock space, and having heard
Sales and Finance again, the chair settled the release at {value} units, with its due date unchanged.

5. The sister release of this part is not touched by this notice. A proposal to merge the two was put off until autumn.

6. Any other business: the fire drill is on Thursday. The next review is in a week."""

DUE_DATE = """\
Change notice {id}: {part}, release {release}. Maintenance and loading plan.

Background. The spindle on cell 4 has been running warm since May, and the maker recommends new bearings within 600
hours. Its engineer can come for three days. Cell 4 also makes two other parts, whose releases are dealt with in notices
of their own.

Options. The release is due on {now}. Maintenance would like it out of the way until {asked}, so as to overhaul the
coolant system too. Logistics proposed {offered}, to share a truck with another load. Working a weekend was costed and
dropped.

Safety. The cell must be locked out throughout. Contractors sign in at gate 2 and are escorted. The overhead crane is
due for its own inspection, and can't be counted on for lifting the spindle.

Outcome. The coolant overhaul will wait for the winter, and the shared truck has since been filled, so neither of the
dates above applies. With the bearings alone to fit, the release falls due on {value}. Its quantity is unchanged.

Distribution: planning, maintenance, logistics, the cell leader. File with the machine's log for five years."""
